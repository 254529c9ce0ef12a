/** The page's Content-Security-Policy: it runs only its own scripts, and takes nothing but data from other hosts. */
export const PAGE_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "worker-src 'self'",
  // A chart may be on any host.
  "connect-src 'self' https: http:",
  // Monaco writes style elements, and draws its underlines with data: images.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "font-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
];
