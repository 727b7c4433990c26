declare module 'fs-native-extensions' {
  /** Takes an exclusive lock that lasts until the descriptor is closed; false if another holds it. */
  export function tryLock(descriptor: number): boolean;
}
