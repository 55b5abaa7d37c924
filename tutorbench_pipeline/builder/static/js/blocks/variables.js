// The variables of the program on screen, each as its name and the attributes of its <variable>.

let variables = [];

export const allVariables = () => variables;

export function setVariables(declared) {
  variables = declared;
}

const ofType = (type) => variables.filter((variable) => (variable.attributes.type ?? "") === type);

export const variableNames = (type) => ofType(type).map((variable) => variable.name);

/** The variable with this name and type. It is declared if the program lacks it. */
export function declareVariable(name, type) {
  const found = ofType(type).find((variable) => variable.name === name);
  if (found) return found;
  const variable = { name, attributes: { ...(type && { type }), id: Blockly.utils.idGenerator.genUid() } };
  variables.push(variable);
  return variable;
}
