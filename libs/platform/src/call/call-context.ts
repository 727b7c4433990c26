export interface Caller {
  /** The permanent key of stored data: `local`, `key:NAME` or `oidc:ISSUER#SUBJECT`. */
  readonly id: string;
  readonly name: string;
  readonly groups: readonly string[];
  /** True for `local` and for members of `auth.admin_groups`. */
  readonly admin: boolean;
}

export const LOCAL_CALLER: Caller = { id: 'local', name: 'local', groups: [], admin: true };

export interface ProgressUpdate {
  progress: number;
  total?: number;
  message?: string;
}

/** What travels with a call, from the transport through the tool to the service. */
export interface CallContext {
  readonly caller: Caller;
  /** Aborts when the caller leaves or the deadline passes. */
  readonly signal: AbortSignal;
  /** Milliseconds since the epoch. */
  readonly deadline: number;
  readonly traceId: string;
  readonly progress: (update: ProgressUpdate) => void;
}
