tools:
  vitest:
    description: Runs the unit tests of JavaScript and TypeScript code.
    usage: npx vitest [run] [path]
    doc_url: https://vitest.dev/guide/cli
    keywords: [test, jest, spec, mocha, assertion, mock]
    examples: [npx vitest run src/cart.test.ts]
    commands:
      run: { run: 'npx vitest run [{path}]', when: Run the tests once, keywords: suite }
      coverage: { run: npx vitest run --coverage, when: Run the tests and measure coverage }
      watch: { run: 'npx vitest watch [{path}]', when: Run the tests again whenever a file changes, keywords: save }
      snapshots: { run: npx vitest run --update, when: Update the snapshots }
  pytest:
    description: Runs the unit tests of Python code.
    usage: pytest [options] [path]
    doc_url: https://docs.pytest.org/
    keywords: [test, python, .py, django, flask, fixture, conftest, unittest, AssertionError]
    examples: [pytest tests/test_cart.py, pytest --last-failed]
    commands:
      run: { run: 'pytest [{path}]', when: Run the tests once, keywords: suite }
      failed: { run: pytest --last-failed, when: Run only the tests that failed last time }
      first: { run: 'pytest --exitfirst --pdb [{path}]', when: Stop at the first failure and open the debugger }
      coverage: { run: pytest --cov, when: 'Run the tests and measure coverage, with pytest-cov' }
  playwright:
    description: Runs end-to-end tests of a web page in real browsers.
    usage: npx playwright <test|codegen|show-report>
    doc_url: https://playwright.dev/docs/test-cli
    keywords:
      [
        e2e,
        browser,
        ui,
        chromium,
        chrome,
        firefox,
        webkit,
        cypress,
        selenium,
        safari,
        screenshot,
        headless,
        click,
        journey,
      ]
    examples: [npx playwright test --headed]
    commands:
      test: { run: 'npx playwright test [{path}]', when: Run the browser tests }
      debug: { run: 'npx playwright test --debug [{path}]', when: Step through a test in a visible browser }
      record: { run: 'npx playwright codegen {url}', when: Record clicks as a new test }
  k6:
    description: Puts a service under load and measures its latency and throughput.
    usage: k6 run [--vus n] [--duration time] <script>
    doc_url: https://grafana.com/docs/k6/
    keywords:
      [load, stress, traffic, concurrent, benchmark, soak, hammer, simultaneous, rps, p95, p99, withstand, capacity]
    examples: [k6 run --vus 20 --duration 1m load.js]
    commands:
      run: { run: 'k6 run --vus {users=10} --duration {duration=30s} {file}', when: Run a load test with virtual users }
  eslint:
    description: Lints JavaScript and TypeScript code.
    usage: npx eslint [--fix] [path]
    doc_url: https://eslint.org/docs/latest/use/command-line-interface
    keywords: [lint, linter, unused, smell, violation, eslintrc]
    examples: [npx eslint --fix src]
    commands:
      check: { run: 'npx eslint {path=.}', when: Report problems and broken rules, keywords: warnings }
      fix: { run: 'npx eslint --fix {path=.}', when: Fix the problems that can be fixed automatically }
  prettier:
    description: Formats JavaScript, TypeScript, CSS, HTML, YAML and Markdown.
    usage: npx prettier <--write|--check> <path>
    doc_url: https://prettier.io/docs/cli
    keywords:
      [format, reformat, formatter, indentation, whitespace, semicolon, tabs, spacing, inconsistent, messy, untidy]
    examples: [npx prettier --write .]
    commands:
      write: { run: 'npx prettier --write {path=.}', when: Rewrite the files in one code style }
      check: { run: 'npx prettier --check {path=.}', when: Check the formatting without changing anything }
  ruff:
    description: Lints and formats Python code.
    usage: ruff <check|format> [path]
    doc_url: https://docs.astral.sh/ruff/
    keywords: [python, .py, pep8, flake8, black, isort, pylint, pyflakes]
    examples: [ruff check --fix .]
    commands:
      check: { run: 'ruff check {path=.}', when: Lint for problems such as unused imports, keywords: linter }
      fix: { run: 'ruff check --fix {path=.}', when: Fix the lint problems that can be fixed automatically }
      format: { run: 'ruff format {path=.}', when: Format the files in one code style, keywords: reformat }
  tsc:
    description: Checks the types of TypeScript code and compiles it.
    usage: npx tsc [--noEmit]
    doc_url: https://www.typescriptlang.org/docs/handbook/compiler-options.html
    keywords: [type, typecheck, tsconfig.json, assignable, typing, typesafe]
    examples: [npx tsc --noEmit]
    commands:
      check: { run: npx tsc --noEmit, when: Report type errors }
      build: { run: npx tsc --build, when: Compile to JavaScript, keywords: transpile }
  trivy:
    description: Scans for security problems.
    usage: trivy <image|fs|config> <target>
    doc_url: https://trivy.dev/
    keywords: [scan, vulnerability, security, vulnerable, exploit, leaked, secret, password, SBOM, unpatched]
    examples: ['trivy image acme/api:1.4']
    commands:
      files:
        {
          run: 'trivy fs {path=.}',
          when: Scan a repository for vulnerable dependencies and exposed secrets,
          keywords: credentials,
        }
      image: { run: 'trivy image {image}', when: Scan a container image for known vulnerabilities }
      config: { run: 'trivy config {path=.}', when: Scan for misconfiguration }
  cargo:
    description: Builds and tests Rust code.
    usage: cargo <command> [options]
    doc_url: https://doc.rust-lang.org/cargo/
    keywords: [rust, crate, cargo.toml, .rs, rustc, rustfmt, borrow, lifetime]
    examples: [cargo build --release]
    commands:
      build: { run: cargo build, when: Compile for debugging }
      release: { run: cargo build --release, when: Compile an optimised binary }
      test: { run: cargo test --workspace, when: Run the tests }
      clippy: { run: cargo clippy --all-targets, when: Lint the code }
      format: { run: cargo fmt, when: Format the code }
      add: { run: 'cargo add {crate}', when: Add a dependency }
  go:
    description: Builds and tests Go code.
    usage: go <command> [packages]
    doc_url: https://pkg.go.dev/cmd/go
    keywords: [golang, go.mod, go.sum, .go, goroutine, gofmt, vet]
    examples: [go test ./...]
    commands:
      build: { run: go build ./..., when: Compile the packages, keywords: binary }
      test: { run: go test ./..., when: Run the tests }
      race: { run: go test -race ./..., when: Run the tests and detect data races }
      tidy: { run: go mod tidy, when: Make the list of modules match the imports }
      add: { run: 'go get {module}', when: Add a dependency }
