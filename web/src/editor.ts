import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import {
  bracketMatching,
  HighlightStyle,
  StreamLanguage,
  syntaxHighlighting,
} from "@codemirror/language";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Mistake, Place } from "./protocol";

// Only for colours: the core does the real reading.
const declaration =
  /^(param|const|enum|def|var|move|goal|legal|start|show|estimate|input|valid|repeat|stop|print)\b(?!\s*[-+*]?=[^=])/;
const keyword =
  /^(let|require|cost|for|while|break|continue|if|elif|else|in|and|or|not|clip|unordered)\b/;

const language = StreamLanguage.define({
  languageData: { commentTokens: { line: "#" } },
  startState: () => ({ inBlock: false }),
  token(stream, state) {
    if (state.inBlock || stream.match('"""')) {
      state.inBlock = !stream.match(/^.*?"""/);
      if (state.inBlock) stream.skipToEnd();
      return "string";
    }
    if (stream.match(/^#.*/)) return "comment";
    if (stream.match(/^(["'])(\\.|[^\\\n])*?\1/)) return "string";
    if (stream.match(/^(\d\w*|[Tt]rue\b|[Ff]alse\b)/)) return "number";
    if ((stream.sol() && stream.match(declaration)) || stream.match(keyword)) return "keyword";
    if (!stream.match(/^\w+/)) stream.next();
    return null;
  },
});

const colours = HighlightStyle.define([
  { tag: tags.comment, color: "var(--faint)", fontStyle: "italic" },
  { tag: tags.keyword, color: "var(--accent)", fontWeight: "600" },
  { tag: tags.string, color: "var(--goal)" },
  { tag: tags.number, color: "var(--mark)" },
]);

function offset(text: Text, place: Place): number {
  const line = text.line(Math.min(place.line, text.lines));
  const before = Array.from(line.text).slice(0, place.column - 1);
  return line.from + before.join("").length;
}

/** The editor for rule files. Tab leaves it, so that it traps no keyboard. */
export class Editor {
  private readonly view: EditorView;

  constructor(parent: HTMLElement, onEdit: () => void, onRun: () => void) {
    const run = (): boolean => {
      onRun();
      return true;
    };
    this.view = new EditorView({
      parent,
      extensions: [
        lineNumbers(),
        lintGutter(),
        history(),
        bracketMatching(),
        language,
        syntaxHighlighting(colours),
        keymap.of([{ key: "Mod-Enter", run }, ...defaultKeymap, ...historyKeymap]),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "Rules" }),
        EditorView.updateListener.of((update) => {
          if (update.docChanged) onEdit();
        }),
      ],
    });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  set text(text: string) {
    this.mark();
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert: text } });
  }

  /** Underlines the mistake, or with none clears the marks. */
  mark(mark?: Mistake["mark"]): void {
    const { state } = this.view;
    const diagnostics: Diagnostic[] = [];
    if (mark) {
      const [from, to] = [offset(state.doc, mark.from), offset(state.doc, mark.to)];
      diagnostics.push({ from, to, severity: "error", message: mark.cause });
    }
    this.view.dispatch(setDiagnostics(state, diagnostics));
  }
}
