// What a block shows, row by row: the table's wording, plus any slot that only its file has.
//
// A row is {parts} or {body}. A part is {text}, {field} or {input, isBoolean}.

import { listIn } from "./table.js";

const MAX_BRANCHES = 100;

export function rowsOf(type, spec, saved) {
  const rows = [{ parts: firstRow(type, spec, saved) }];
  if (type !== "procedures_definition") rows.push(...bodyRows(spec, saved));
  const parts = rows.flatMap((row) => row.parts ?? []);
  for (const field of saved.fields.filter((name) => !parts.some((part) => part.field === name))) {
    rows[0].parts.push({ text: field }, { field });
  }
  for (const input of saved.values.filter((name) => !parts.some((part) => part.input === name))) {
    rows[0].parts.push({ text: input }, { input });
  }
  for (const body of saved.statements.filter((name) => !rows.some((row) => row.body === name))) {
    rows.push({ parts: [{ text: body }] }, { body });
  }
  return rows;
}

function firstRow(type, spec, saved) {
  if (!spec) return [{ text: type }];
  if (type === "procedures_definition") return [{ text: `define ${signatureText(saved.signature)}` }];
  if (type === "procedures_call") return callParts(saved.mutation);
  const parts = spec.message.split(/\{(\w+)\}/).flatMap((part, index) => {
    if (index % 2 === 0) return [{ text: part.trim() }];
    if (part in spec.inputs) return [{ input: part, isBoolean: spec.inputs[part].accepts === "boolean" }];
    if (part !== spec.series) return [{ field: part }];
    return saved.values.filter((name) => name.startsWith(part)).map((input) => ({ input }));
  });
  // The listing's quotation marks and brackets are not printed on a literal.
  return spec.category === "literals" ? parts.filter((part) => !("text" in part)) : parts;
}

function signatureText(signature) {
  const names = listIn(signature, "argumentnames");
  return (signature?.proccode ?? "").replace(/%[nbs]/g, (mark) =>
    mark === "%b" ? `<${names.shift() ?? "?"}>` : `(${names.shift() ?? "?"})`,
  );
}

function callParts(mutation) {
  const ids = listIn(mutation, "argumentids");
  return (mutation?.proccode ?? "").split(/(%[nbs])/).map((part, index) => {
    const input = index % 2 ? ids.shift() : null;
    return input ? { input, isBoolean: part === "%b" } : { text: part.trim() };
  });
}

function bodyRows(spec, saved) {
  return Object.entries(spec?.bodies ?? {}).flatMap(([body, text]) => [
    ...(text ? [{ parts: [{ text }] }] : []),
    { body },
    ...(body === "SUBSTACK1" && spec.series ? laterBranches(spec, saved) : []),
  ]);
}

function laterBranches(spec, saved) {
  const named = [...saved.fields, ...saved.values, ...saved.statements].map((name) => /\d*$/.exec(name)[0]);
  const count = Math.min(MAX_BRANCHES, Math.max(Number(saved.mutation?.branches) || 1, ...named.map(Number)));
  const rows = [];
  for (let number = 2; number <= count; number++) {
    const name = `${spec.series}${number}`;
    const parts = Object.keys(spec.inputs).length
      ? [{ text: "else if" }, { input: name, isBoolean: true }, { text: "then" }]
      : [{ text: "Python:" }, { field: name }];
    rows.push({ parts }, { body: `SUBSTACK${number}` });
  }
  return rows;
}
