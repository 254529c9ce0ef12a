import { TriangleAlert } from "lucide-react";
import { Component, type ReactNode } from "react";
import { messageOf } from "../state/notice.ts";
import { Button } from "../ui/Button.tsx";
import { EmptyState } from "../ui/EmptyState.tsx";

/** A view that fails takes only its own pane with it, so the edits can still be exported. */
export class PaneBoundary extends Component<{ children: ReactNode }, { message?: string }> {
  override state: { message?: string } = {};

  static getDerivedStateFromError(error: unknown) {
    return { message: messageOf(error) };
  }

  override render() {
    if (this.state.message === undefined) return this.props.children;
    const retry = <Button onClick={() => this.setState({ message: undefined })}>Try again</Button>;
    return (
      <EmptyState icon={TriangleAlert} title="This view failed, but your edits are kept" action={retry}>
        {this.state.message}
      </EmptyState>
    );
  }
}
