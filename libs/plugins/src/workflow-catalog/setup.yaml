tools:
  npm:
    description: Installs, updates and publishes the packages of a Node.js project.
    usage: npm <command> [package]
    doc_url: https://docs.npmjs.com/cli/
    keywords: [node, javascript, package.json, node_modules, yarn, ERESOLVE, peer, MODULE_NOT_FOUND, pnpm, frontend]
    examples: [npm ci, npm install --save-dev vitest]
    commands:
      install: { run: npm install, when: Install all the dependencies of the project }
      add: { run: 'npm install {package}', when: Add a package or library as a dependency, keywords: install }
      dev: { run: 'npm install --save-dev {package}', when: Add a development dependency, keywords: devDependency }
      ci: { run: npm ci, when: Install exactly what the lockfile says, keywords: [clean, package-lock.json, reinstall] }
      remove: { run: 'npm uninstall {package}', only_if: remove, when: Remove a package from the dependencies }
      outdated: { run: npm outdated, when: List the packages that have newer versions, keywords: stale }
      update: { run: 'npm update [{package}]', when: Update dependencies within their ranges }
      audit: { run: npm audit, when: Check the dependencies against security advisories }
      script: { run: 'npm run {script}', when: Run a script of the project }
      publish: { run: npm publish, when: Publish the package or library to the registry }
  nvm:
    description: Installs versions of Node.js and switches between them.
    usage: nvm <install|use|ls> [version]
    doc_url: https://github.com/nvm-sh/nvm
    keywords: [node, .nvmrc, lts, EBADENGINE, engine, unsupported, nodejs]
    examples: [nvm install 22, nvm use]
    commands:
      switch:
        {
          run: 'nvm install {version}',
          when: 'Switch to another version, installing it if need be',
          keywords: [older, newer, downgrade],
        }
      list: { run: nvm ls, when: List the installed versions }
  uv:
    description: Manages the interpreter, environment and packages of a Python project.
    usage: uv <command> [package]
    doc_url: https://docs.astral.sh/uv/
    keywords: [python, pip, pypi, pyproject.toml, poetry, ModuleNotFoundError, ImportError, conda, pipenv, wheel]
    examples: [uv sync, uv add httpx]
    commands:
      sync: { run: uv sync, when: Install all the dependencies of the project }
      venv:
        {
          run: 'uv venv [--python {version}]',
          when: Create a virtual environment,
          keywords: [virtualenv, isolated, set up],
        }
      add: { run: 'uv add {package}', when: Add a package or library as a dependency, keywords: install }
      remove: { run: 'uv remove {package}', only_if: remove, when: Remove a package from the dependencies }
      requirements: { run: 'uv pip install -r {file=requirements.txt}', when: Install from requirements.txt }
      interpreter: { run: 'uv python install {version}', when: Install a version of the interpreter }
      init: { run: 'uv init [{project}]', when: Start a new project }
      lock: { run: uv lock --upgrade, when: Update the locked dependencies }
  docker compose:
    description: Runs a local stack of several services.
    usage: docker compose <up|down|logs> [service]
    doc_url: https://docs.docker.com/compose/
    keywords: [compose.yaml, docker-compose, stack]
    examples: [docker compose up --detach, docker compose logs --follow db]
    commands:
      up:
        {
          run: 'docker compose up --detach [{service}]',
          when: Start the services in the background,
          keywords: [bring, spin, database],
        }
      down: { run: docker compose down, when: Stop the services and keep their data, keywords: [tear, shut] }
      volumes:
        {
          run: docker compose down --volumes,
          only_if: [volumes, reset, wipe],
          when: Stop the services and delete their volumes,
          keywords: [tear, down, reset],
        }
      logs: { run: 'docker compose logs --follow [{service}]', when: Follow the logs of the services }
  kind:
    description: Runs a disposable local Kubernetes cluster.
    usage: kind <create|delete> cluster [--name name]
    doc_url: https://kind.sigs.k8s.io/
    keywords: [throwaway, temporary, minikube, k3d, scratch, disposable]
    examples: [kind create cluster --name dev]
    commands:
      create: { run: 'kind create cluster [--name {cluster}]', when: Create a cluster on your laptop, keywords: spin }
      delete:
        {
          run: 'kind delete cluster [--name {cluster}]',
          only_if: [delete, tear, destroy],
          when: Delete the local cluster,
        }
      load: { run: 'kind load docker-image {image} [--name {cluster}]', when: Copy an image into the local cluster }
