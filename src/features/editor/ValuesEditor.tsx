export default function ValuesEditor() {
  return <div />;
}
