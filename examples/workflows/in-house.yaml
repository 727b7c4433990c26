# An invented in-house toolchain, added to the built-in catalogue. In config.yaml:
#   tool_config: { workflow: { catalogs: [./in-house.yaml] } }
workflows:
  Development Environment Setup:
    toolchains: [Environment Setup Tools]

toolchains:
  Environment Setup Tools:
    description: Sandboxes for MATLAB development.
    tools: [mw_create_sandbox, mw_list_snapshots]

tools:
  mw_create_sandbox:
    description: Creates a MATLAB sandbox.
    usage: mw_create_sandbox [--snapshot name] [--name name]
    keywords: [matlab, sandbox]
    examples: [mw_create_sandbox --snapshot stable_build --name parser-fix]
    commands:
      default:
        run: mw_create_sandbox [--name {sandbox_name}]
        when: Create a new sandbox from the latest build
      snapshot:
        run: mw_create_sandbox --snapshot {snapshot_name} [--name {sandbox_name}]
        when: Create a new sandbox from a snapshot
  mw_list_snapshots:
    description: Lists the MATLAB snapshots that are available.
    usage: mw_list_snapshots
    examples: [mw_list_snapshots]
    commands:
      default: mw_list_snapshots

values:
  snapshot_name:
    description: the snapshot to start from
