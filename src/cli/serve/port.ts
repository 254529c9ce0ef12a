/** Fixed, since browsers keep saved work by origin. */
export const DEFAULT_PORT = 7423;

export const LOOPBACK = "127.0.0.1";
