import { Eye, EyeOff } from "lucide-react";
import { toggleCredentials, useShowsCredentials } from "../../state/output/credentials.ts";
import { IconButton } from "../../ui/Button.tsx";

export function CredentialsToggle() {
  const isShown = useShowsCredentials();
  const label = isShown ? "Mask credentials" : "Show credentials";
  return (
    <IconButton
      icon={isShown ? EyeOff : Eye}
      size="sm"
      variant={isShown ? "secondary" : "ghost"}
      label={label}
      command={label}
      onClick={toggleCredentials}
    />
  );
}
