// CodeMirror as the exercises use it. runtime.py joins this with its packages into one file.
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

export function edit(parent, doc, { onChange, onRun }) {
  const run = () => {
    onRun();
    return true;
  };
  const keys = [
    { key: "Mod-Enter", run },
    { key: "Shift-Enter", run },
    indentWithTab,
    ...defaultKeymap,
    ...historyKeymap,
  ];
  const extensions = [
    [
      pythonLanguage,
      indentUnit.of("    "),
      indentOnInput(),
      syntaxHighlighting(classHighlighter),
      bracketMatching(),
    ],
    [lineNumbers(), history(), keymap.of(keys), EditorView.lineWrapping],
    EditorView.contentAttributes.of({ "aria-label": "Your code" }),
    EditorView.updateListener.of(({ docChanged }) => docChanged && onChange()),
  ];
  const view = new EditorView({ parent, doc, extensions });
  return {
    get: () => view.state.doc.toString(),
    set: (insert) => view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } }),
  };
}
