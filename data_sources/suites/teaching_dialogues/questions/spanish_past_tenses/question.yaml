type: concept
category: languages
materials: [my-notes.md]
student_message: >-
  Why is it 'leía cuando sonó el teléfono' and not 'leí'? They both mean I read. I thought imperfect
  was only for things that took a long time.
turns: 3
student_situation: >-
  You are an adult who speaks English and is learning Spanish. You can form both past tenses. You choose
  between them by how long the action lasted, so you would use the imperfect for 'I lived in Madrid
  for ten years'. Grammar words such as aspect mean nothing to you. You like trying sentences.
evaluator_notes: >-
  The choice is about viewpoint, not length. The imperfect shows an action as under way; the preterite
  shows it as a completed whole, however long: 'Viví diez años en Madrid'. The notes' film image, with
  scenery and events, is the bridge.
reference_reply: >-
  Length doesn't decide it. Think of the film in your notes: leía is the scene already running, 'I was
  reading', and sonó is the event that cuts in. Try one: in 'I was cooking when Ana arrived', which
  verb is the scene, and which is the event?
