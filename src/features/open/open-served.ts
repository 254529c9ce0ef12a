import { openServed, servedToken } from "../../sources/served.ts";
import { openChart } from "../../state/opening.ts";

const TOKEN_KEY = "chartroom-token";

/** Moves the token out of the address, which gets copied and bookmarked, to where only this tab can read it. */
function takeToken(): string | undefined {
  const token = servedToken(location.hash);
  if (token) {
    sessionStorage.setItem(TOKEN_KEY, token);
    history.replaceState(null, "", location.pathname + location.search);
  }
  return token;
}

function open(token: string | undefined | null): void {
  if (!token) return;
  void openChart("the command's chart", async () => {
    const { source, layers } = await openServed(fetch, token);
    return { input: source, layers: layers.map(({ file, ...layer }) => ({ ...layer, binding: { token, file } })) };
  });
}

/** Opens the chart that the command was given, now and whenever its address is entered in this tab. */
export function followServedChart(): void {
  open(takeToken() ?? sessionStorage.getItem(TOKEN_KEY));
  addEventListener("hashchange", () => open(takeToken()));
}
