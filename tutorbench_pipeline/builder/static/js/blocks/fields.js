// The editable parts of a block. Each holds any value that a file gives it, so loading changes nothing.

import { askText } from "../dialogs.js";
import { notify } from "../notice.js";
import { declareVariable, variableNames } from "./variables.js";

// VEXcode lets a number be left empty.
const NUMBER = /^(-?(\d+\.?\d*|\.\d+))?$/;
const THOUSANDS = /^-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/;
const NEW_VARIABLE = "\0new";
const FIRST_NAMES = { "": "myVariable", boolean: "myBoolean", broadcast_msg: "message1" };

export function makeField(name, spec) {
  const options = Object.entries(spec?.options ?? {}).map(([value, label]) => [label, value]);
  if (spec?.kind === "variable") return new VariableField(spec.variable_type);
  if (spec?.kind === "toggle" && options.some(([label]) => !label)) return new ToggleField(spec.options);
  if (options.length) return new ChoiceField(() => options);
  return spec?.kind === "number" ? new NumberField("") : new TextField("");
}

class ChoiceField extends Blockly.FieldDropdown {
  constructor(choices) {
    super(function () {
      const options = choices();
      const isListed = this.fromFile === undefined || options.some(([, value]) => value === this.fromFile);
      return isListed ? options : [[this.fromFile, this.fromFile], ...options];
    });
  }

  loadState(value) {
    this.fromFile = value;
    super.loadState(value);
  }

  // Blockly would lift words that all options share out of the menu.
  trimOptions(options) {
    return { options };
  }
}

class VariableField extends ChoiceField {
  constructor(type) {
    super(() => {
      const names = variableNames(type).length ? variableNames(type) : [FIRST_NAMES[type] ?? "myList"];
      return [...names.map((name) => [name, name]), ["New…", NEW_VARIABLE]];
    });
    this.variableType = type;
  }

  async onItemSelected_(menu, item) {
    if (item.getValue() !== NEW_VARIABLE) return super.onItemSelected_(menu, item);
    const name = await askText({ title: "Name it", label: "Name" });
    if (!name) return;
    declareVariable(name, this.variableType);
    this.loadState(name);
  }
}

/** VEXcode's arrow, which folds out an option such as "and don't wait". */
class ToggleField extends Blockly.Field {
  SERIALIZABLE = true;

  constructor(labels) {
    super("false");
    this.labels = labels;
    this.setTooltip(`Click to switch "${labels.true}" on or off.`);
  }

  getText_() {
    return { false: "▸", true: `${this.labels.true} ◂` }[this.getValue()] ?? this.getValue();
  }

  showEditor_() {
    this.setValue(this.getValue() === "true" ? "false" : "true");
  }
}

class TextField extends Blockly.FieldTextInput {
  async showEditor_(event) {
    // A one-line editor would drop the line breaks.
    const hasLines = this.getValue().includes("\n") || /MULTILINE/.test(this.name);
    if (!hasLines) return super.showEditor_(event);
    const text = await askText({ title: "Edit the text", label: "Text", value: this.getValue(), hasLines });
    if (text !== null) this.setValue(text);
  }

  getText_() {
    return super.getText_() ?? this.getValue().replaceAll("\n", " ↵ ");
  }
}

class NumberField extends Blockly.FieldTextInput {
  doClassValidation_(text) {
    if (!this.isBeingEdited_) return text;
    const number = THOUSANDS.test(text.trim()) ? text.trim().replaceAll(",", "") : text.trim();
    return NUMBER.test(number) ? number : null;
  }

  widgetDispose_() {
    const typed = this.htmlInput_?.value;
    if (!this.isTextValid_)
      notify("warning", `“${typed}” is not a number, so the block keeps ${this.getValue()}.`);
    super.widgetDispose_();
  }
}
