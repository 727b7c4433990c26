tools:
  git:
    description: Tracks the history of a repository.
    usage: git <command> [options]
    doc_url: https://git-scm.com/docs
    keywords: [commit, branch, committed, uncommitted, unstage, untracked, detached, HEAD, squash, reflog]
    examples: [git switch --create fix/login, git log --oneline -10]
    commands:
      status: { run: git status, when: Show which files are modified or staged }
      clone: { run: 'git clone {url}', when: Copy a remote repository }
      create: { run: 'git switch --create {branch}', when: Start a new branch }
      switch: { run: 'git switch {branch}', when: Switch to an existing branch, keywords: checkout }
      delete: { run: 'git branch --delete {branch}', only_if: delete, when: Delete a branch }
      save: { run: 'git commit --message {message}', when: Commit the staged changes with a message }
      amend: { run: git commit --amend, when: Reword or add to the last commit, keywords: [typo, forgot, message] }
      undo: { run: 'git reset --soft HEAD~{count=1}', when: Take back the last commit and keep its changes }
      revert: { run: 'git revert {commit}', when: Reverse a commit that is already shared }
      discard:
        { run: 'git restore {file}', only_if: [throw, discard, restore, undo], when: Throw away the edits to a file }
      stash: { run: git stash push --include-untracked, when: Put uncommitted work aside, keywords: shelve }
      diff:
        {
          run: 'git diff [-- {path}]',
          when: Show the differences that are not yet staged,
          keywords: [changed, compare],
        }
      log: { run: 'git log --oneline -n {count=20} [-- {path}]', when: Show the recent history }
      blame: { run: 'git blame {file}', when: Show who last changed each line, keywords: [author, wrote] }
      bisect:
        {
          run: 'git bisect start HEAD {good}',
          when: Find the commit that introduced a bug,
          keywords: [regression, broke],
        }
      merge: { run: 'git merge {branch}', when: Merge another branch into this one, keywords: conflict }
      rebase: { run: 'git rebase {branch}', when: Replay your commits on top of another branch }
      cherry-pick: { run: 'git cherry-pick {commit}', when: Copy one commit onto this branch }
      pull: { run: git pull --rebase, when: Bring in the latest changes from the remote, keywords: upstream }
      push: { run: git push --set-upstream origin HEAD, when: Push this branch to the remote }
      tag: { run: 'git tag {tag}', when: Tag this commit as a version }
  gh:
    description: Works with pull requests, issues, releases and Actions on GitHub.
    usage: gh <pr|issue|run|release> <command>
    doc_url: https://cli.github.com/manual/
    keywords: [github, pr, CI, reviewer, review, fork, draft]
    examples: [gh pr create --fill, gh run view --log-failed]
    commands:
      open: { run: gh pr create --fill, when: Open a pull request for this branch, keywords: create }
      checkout: { run: 'gh pr checkout {number}', when: Check out a pull request to review it }
      merge: { run: 'gh pr merge [{number}]', when: Merge a pull request }
      failed: { run: gh run view --log-failed, when: Show why a CI run of Actions failed, keywords: pipeline }
      issues: { run: gh issue list, when: List the open issues }
      release:
        { run: 'gh release create {tag} --generate-notes', when: Publish a release with its notes, keywords: changelog }
  rg:
    description: Searches the text of source files.
    usage: rg [options] <pattern> [path]
    doc_url: https://github.com/BurntSushi/ripgrep
    keywords: [grep, ripgrep, search, codebase, function, TODO, FIXME, defined, definition, hardcoded, occurs]
    examples: [rg --fixed-strings TODO src]
    commands:
      text:
        {
          run: 'rg --fixed-strings {pattern} [{path}]',
          when: Find where a string or a function occurs in the code,
          keywords: [usages, references, mentions, occurrences],
        }
      regex: { run: 'rg {pattern} [{path}]', when: Search with a regular expression }
      files:
        {
          run: 'rg --files-with-matches --fixed-strings {pattern} [{path}]',
          when: List the files that contain a string,
        }
  jq:
    description: Filters and formats JSON.
    usage: jq <filter> [file]
    doc_url: https://jqlang.org/manual/
    keywords: [json, .json, minified, nested, .jsonl, .ndjson]
    examples: [jq .version package.json]
    commands:
      pretty: { run: 'jq . {file}', when: Pretty-print a file, keywords: readable }
      extract:
        { run: 'jq --raw-output {filter} {file}', when: Pick out a field or the items of an array, keywords: parse }
  tar:
    description: Packs and unpacks archives.
    usage: tar <-c|-x|-t> -f <archive> [path]
    doc_url: https://www.gnu.org/software/tar/manual/
    keywords: [archive, tarball, .gz, .tgz, .tar, gzip, unzip, zip, .xz, .bz2]
    examples: [tar -czf site.tar.gz public]
    commands:
      extract: { run: 'tar -xf {archive}', when: Unpack an archive, keywords: [decompress, untar] }
      create: { run: 'tar -czf {archive} {path}', when: Compress a folder into an archive, keywords: [pack, bundle] }
      list: { run: 'tar -tf {archive}', when: List what is inside an archive }
  ssh:
    description: Reaches a remote server securely.
    usage: ssh [options] [user@]host
    doc_url: https://man.openbsd.org/ssh
    keywords: [bastion, vm, publickey, jumpbox, scp, sftp, known_hosts, authorized_keys]
    examples: [ssh deploy@build.example.com]
    commands:
      login: { run: 'ssh {host}', when: Log in to a remote machine, keywords: [shell, connect] }
      keygen: { run: ssh-keygen -t ed25519, when: Generate a key pair }
      tunnel: { run: 'ssh -N -L {port}:localhost:{port} {host}', when: Tunnel to a port of a remote machine }
      copy: { run: 'scp {file} {destination}', when: Copy a file to a remote machine, keywords: transfer }
