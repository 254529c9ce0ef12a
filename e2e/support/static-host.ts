import { once } from "node:events";
import { createServer } from "node:http";
import sirv from "sirv";
import { APP_FOLDER, BASE, PORT } from "./environment.ts";

/** Serves the built app as any static host would: files only, with no headers of ours. Gives the way to stop. */
export default async function startStaticHost(): Promise<() => void> {
  const serve = sirv(APP_FOLDER, { maxAge: 600 });
  const server = createServer((request, response) => {
    if (!request.url?.startsWith(BASE)) return void response.writeHead(404).end();
    request.url = request.url.slice(BASE.length - 1);
    serve(request, response);
  });
  await once(server.listen(Number(PORT), "127.0.0.1"), "listening");
  return () => server.close().closeAllConnections();
}
