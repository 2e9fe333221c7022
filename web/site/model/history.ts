// An undo history of immutable states. It has no dependencies and no side effects.

export const MAX_UNDO_STEPS = 500;

interface Step<State> {
  /** Names the user's action, such as "Remove pond.jpg". */
  label: string;
  /** The state that undoing or redoing this step restores. */
  state: State;
}

export class UndoHistory<State> {
  readonly #isEqual: (a: State, b: State) => boolean;
  readonly #undoSteps: Step<State>[] = [];
  #redoSteps: Step<State>[] = [];
  /** The step that is not committed yet, as during a drag or while typing. */
  #draft?: Step<State>;
  #state: State;

  constructor(initialState: State, isEqual: (a: State, b: State) => boolean) {
    this.#state = initialState;
    this.#isEqual = isEqual;
  }

  get state(): State {
    return this.#state;
  }

  get hasDraft(): boolean {
    return !!this.#draft;
  }

  get undoLabel(): string | undefined {
    return (this.#draft ?? this.#undoSteps.at(-1))?.label;
  }

  get redoLabel(): string | undefined {
    return this.#draft ? undefined : this.#redoSteps.at(-1)?.label;
  }

  /** Sets the state. Consecutive calls with the same `label` form one step, until `commitDraft`. */
  updateDraft(label: string, state: State): void {
    if (this.#draft?.label !== label) this.commitDraft();
    this.#draft ??= { label, state: this.#state };
    this.#state = state;
  }

  /** Records the draft as an undo step and discards the redo steps, unless the draft changed nothing. */
  commitDraft(): void {
    const step = this.#draft;
    this.#draft = undefined;
    if (!step || this.#isEqual(step.state, this.#state)) return;
    if (this.#undoSteps.push(step) > MAX_UNDO_STEPS) this.#undoSteps.shift();
    this.#redoSteps = [];
  }

  /** Sets the state without recording a step. */
  replaceState(state: State): void {
    this.#state = state;
  }

  undo(): void {
    this.commitDraft();
    this.#moveStep(this.#undoSteps, this.#redoSteps);
  }

  redo(): void {
    this.commitDraft();
    this.#moveStep(this.#redoSteps, this.#undoSteps);
  }

  /** Discards the undo steps before the oldest state that satisfies `predicate`, if any state does. */
  discardStepsBefore(predicate: (state: State) => boolean): void {
    this.commitDraft();
    const index = [...this.#undoSteps.map(({ state }) => state), this.#state].findIndex(predicate);
    if (index > 0) this.#undoSteps.splice(0, index);
  }

  #moveStep(from: Step<State>[], to: Step<State>[]): void {
    const step = from.pop();
    if (!step) return;
    to.push({ label: step.label, state: this.#state });
    this.#state = step.state;
  }
}
