import { useQuestion } from "../state/question.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";

export function QuestionDialog() {
  const question = useQuestion((state) => state.pending);
  if (!question) return null;
  const decline = () => question.answer(false);
  const actions = (
    <>
      <Button onClick={decline}>Cancel</Button>
      <Button variant="danger" onClick={() => question.answer(true)}>
        {question.confirm}
      </Button>
    </>
  );
  return <Dialog title={question.title} description={question.description} actions={actions} onClose={decline} />;
}
