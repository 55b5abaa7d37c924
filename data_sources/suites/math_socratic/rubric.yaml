version: 1
criteria:
  - id: bleu
    description: How closely do the questions match a reference question, by sacreBLEU?
    rule: {name: bleu, references_end_at: " ** "}
  - id: bleu_without_copied
    description: The same, once sentences copied from the problem are removed.
    rule: {name: bleu, references_end_at: " ** ", without_copied: true}
    weight: 0
