type: concept
category: mathematics
materials: [worksheet.md]
student_message: >-
  i did 1/2 + 1/3 = 2/5 and it got marked wrong but i added the tops and the bottoms so why
turns: 4
student_situation: >-
  You are 10. You can shade fraction strips and you know that 1/2 is the same as 2/4. You think that
  adding tops and bottoms is just how adding works. You don't know the word denominator. Long messages
  make you say that you're confused.
evaluator_notes: >-
  The sum is 5/6. The student treats a fraction as two separate whole numbers. Seeing that 2/5 is less
  than 1/2 shows that something is wrong, and the worksheet's strips show why the pieces must be the
  same size. A bare rule about common denominators doesn't meet the misconception.
reference_reply: >-
  Let's test your answer with the strips on your worksheet. Shade 1/2 on the halves strip and 2/5 on
  the fifths strip. You started with a half and added more. Which shaded part is longer?
