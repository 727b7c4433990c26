import type { DescService } from '@bufbuild/protobuf';
import type { Settings } from '@devtools/platform/config';
import type { ServiceDirectory } from '@devtools/platform/rpc';
import type { Tool } from '@devtools/plugin-sdk';

export interface ToolDependencies {
  services: ServiceDirectory;
  settings: Settings;
}

/** A tool that ships with the product, and where it stands among the others. */
export interface BuiltinTool {
  toolset: 'core' | 'files';
  /** The tool is not listed where this service is off. */
  needs?: DescService;
  /** Listed only to network callers. */
  networkOnly?: boolean;
  /** The tool whose work this one also does. Denying or disabling that one covers this one. */
  sameAs?: string;
  /** Further names that `DISABLED_FUNCTIONS` knows: each stands for an action or, with null, is read by the tool itself. */
  switches?: Record<string, string | null>;
  /** When an agent should reach for it: one short line of the server's instructions. */
  useWhen?: string;
  create(dependencies: ToolDependencies): Tool;
}
