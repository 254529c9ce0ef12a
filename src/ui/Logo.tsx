import mark from "./logo.svg";

export const Logo = ({ size }: { size: number }) => <img src={mark} alt="" width={size} height={size} />;
