/** Keeps the answer to the latest question that got one, so that text which is typed and taken back costs no work. */
export class LatestAnswer<Answer> {
  #kept: { question: string; answer: Answer } | undefined;

  /** `inputs` are plain data, and hold all that the answer depends on. */
  async to(inputs: readonly unknown[], work: () => Promise<Answer>): Promise<Answer> {
    const question = JSON.stringify(inputs);
    const kept = this.#kept?.question === question ? this.#kept : { question, answer: await work() };
    this.#kept = kept;
    return kept.answer;
  }
}
