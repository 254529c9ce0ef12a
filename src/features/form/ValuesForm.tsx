export function ValuesForm() {
  return <div />;
}
