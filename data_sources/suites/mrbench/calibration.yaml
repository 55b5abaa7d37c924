# Published agreement figures, which `tutorbench calibrate` prints beside a judge's.
published:
  - name: Best system
    measure: macro_f1
    by_criterion:
      mistake_identification: 0.7181
      mistake_location: 0.5983
      providing_guidance: 0.5834
      actionability: 0.7085
    caveat: >-
      The best three-class entry in each track of the BEA 2025 shared task (Kochmar et al. 2025).
      They were scored on hidden test labels, and their training data held 1,493 of these replies, so the figures are only
      roughly comparable. The other four dimensions had no track.

  - name: Human
    measure: kappa
    overall: 0.71
    caveat: >-
      The mean Cohen's kappa between MRBench's four trained annotators, on 40 dialogues that were labelled twice (Maurya
      et al. 2025). The file holds one label a reply, so it cannot be recomputed or split by dimension.

caveats:
  - >-
    The labels are public, so a model may have been trained on them. MathTutorBench's reward model was.
  - >-
    Only one reply is labelled Offensive. That class is a third of tutor_tone's macro-F1 whenever either side uses it.
  - >-
    These are short replies in school mathematics, judged by our anchors and not the annotators' own guidelines.
    Agreement here does not prove agreement on another subject or rubric.
