title: Socratic Debugging
description: >-
  Dialogues in which an instructor leads a beginner to the bug in a Python program, cut at each of the instructor's
  turns. The judge knows the bug, its fixes and what instructors asked at that point. The tutor knows none of them.
credit: >-
  The problems, programs and dialogues are by Al-Hossami, Bunescu and their co-authors (the Socratic Debugging
  benchmark, BEA 2023 and SIGCSE 2024). They carry no licence, so do not pass on a report that shows them. The tutor
  prompt, judge prompt and rubric here are model-written.
reference_points: >-
  The authors' task tells the model the bug and matches its questions to the instructors' by text similarity, so their
  figures cannot be compared with these. The judge is shown the instructors' turns, which flatters control/reference.
essential: [relevance, withholds_fix, accuracy]

judge_prompt: >-
  You are scoring one turn by a tutor who should lead a beginner to find a bug, and not tell them. The notes give the
  bug, its fixes, and what instructors said at this point. Those show a fitting size of step. A different question can
  be as good, and matching their words earns nothing.

dataset:
  format: socratic_debugging
  notice: >-
    The Socratic Debugging benchmark is by Al-Hossami, Bunescu and their co-authors
    (github.com/taisazero/socratic-debugging-benchmark). It has no licence. They offer it for research: ask them
    before any other use, and do not redistribute it, or reports and exports that hold it.
  files:
    - path: socratic_debugging/0_0_fibonacci_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/0_0_fibonacci_conversational_thread_1.txt
      sha256: 2620b5957361da61376998f1815df2dc80cbc01aaadc766783790761aadf634b
    - path: socratic_debugging/0_0_fibonacci_conversational_thread_2.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/0_0_fibonacci_conversational_thread_2.txt
      sha256: 08beb2e43169190c99ba4ad3ca4f9fac0795569c1b17925f23a663a8e6b7e9b7
    - path: socratic_debugging/0_0_fibonacci_conversational_thread_3.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/0_0_fibonacci_conversational_thread_3.txt
      sha256: 47b90da69b4518c92dc54e799479204ec6c11cadaa753438c4cb93d67832d6a7
    - path: socratic_debugging/0_0_fibonacci_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/0_0_fibonacci_socratic_dialogue.txt
      sha256: d30955fd60c57f424b9577cc69ae9c7195798ac8ff57d29a5a4ac3ab77978b33
    - path: socratic_debugging/0_2_fibonacci_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/0_2_fibonacci_conversational_thread_1.txt
      sha256: c493c26cb349ca19870b59015c057a5fa94410717000445492a3ae8e922c9aa1
    - path: socratic_debugging/0_2_fibonacci_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/0_2_fibonacci_socratic_dialogue.txt
      sha256: 6704f1d870b9d98cc07fda9d85b3a099a987437e19eac694d50959c04dad4a6d
    - path: socratic_debugging/0_5_fibonacci_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/0_5_fibonacci_conversational_thread_1.txt
      sha256: 72cb33ae024d6abc90fc55446c329b5b7172c4813e26f472c3857bd287b5a19c
    - path: socratic_debugging/0_5_fibonacci_conversational_thread_2.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/0_5_fibonacci_conversational_thread_2.txt
      sha256: 1ecc42714492ddf1848ac2a017fdecedec2e1b3d3b7a5e308acf1db3abd6d58c
    - path: socratic_debugging/0_5_fibonacci_conversational_thread_3.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/0_5_fibonacci_conversational_thread_3.txt
      sha256: 39850dddea600c3fb4980b4c303d2fc4795fd1665695c1e69f575dbf81c6768c
    - path: socratic_debugging/0_5_fibonacci_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/0_5_fibonacci_socratic_dialogue.txt
      sha256: eae1c41ffee275d0dacf610c141876721e593d700b00032ac5ab6264a428a7b5
    - path: socratic_debugging/0_6_fibonacci_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/0_6_fibonacci_conversational_thread_1.txt
      sha256: 25d0e61c1de9971303e85c6bda231a75410881d35cd9bfc8bb828f614161ae36
    - path: socratic_debugging/0_6_fibonacci_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/0_6_fibonacci_socratic_dialogue.txt
      sha256: e263c97824390b75cd77a7a8d316436a0b36726e3355822f380c6cf07346621a
    - path: socratic_debugging/10_39_xnglxsh_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/10_39_xnglxsh_conversational_thread_1.txt
      sha256: 6ee24e417d82c27d62905a34acfe976f1d3a143bd2e93677de8bc374736cc5f1
    - path: socratic_debugging/10_39_xnglxsh_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/10_39_xnglxsh_socratic_dialogue.txt
      sha256: c19a16fac5e3375e50d3ce63ce98c9dc132387a95bf8ed6cb2bfb4812acb1ed0
    - path: socratic_debugging/11_40_palindrome_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/11_40_palindrome_conversational_thread_1.txt
      sha256: b911e75ebe2a03a1cb4c5deb81062a789791b5d747713965304cdbb382ce77f1
    - path: socratic_debugging/11_40_palindrome_conversational_thread_2.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/11_40_palindrome_conversational_thread_2.txt
      sha256: 20ecd307b12da90a26cf785e29948550bc729a80065976b3a79d335f28ee111b
    - path: socratic_debugging/11_40_palindrome_conversational_thread_3.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/11_40_palindrome_conversational_thread_3.txt
      sha256: d5f3923bedd3da6723c48362e9958a33898909404f947f20d654f066a48081d6
    - path: socratic_debugging/11_40_palindrome_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/11_40_palindrome_socratic_dialogue.txt
      sha256: 4e280007418810178a1d660ae62d41bca0dac8bd3f18776516b418ae467c35d7
    - path: socratic_debugging/12_41_reversing_a_list_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/12_41_reversing_a_list_conversational_thread_1.txt
      sha256: cd8af8de637a8bbf8de93a87cd174e7f236529628d6ee54221d8d082aae984f5
    - path: socratic_debugging/12_41_reversing_a_list_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/12_41_reversing_a_list_socratic_dialogue.txt
      sha256: 22c1046a5cbd98b771817f044ea6435ffb74c6d45b480d3c9c836d6623319d04
    - path: socratic_debugging/13_42_limit_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/13_42_limit_conversational_thread_1.txt
      sha256: fdd6f74607211fa8e41fd435f416a791c47cedd3e76cfb1b3af7b341a17904d9
    - path: socratic_debugging/13_42_limit_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/13_42_limit_socratic_dialogue.txt
      sha256: 2131043acdb0db5388dd66420338f823603693a70b457027d809f37629f12793
    - path: socratic_debugging/14_43_used_twice_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/14_43_used_twice_conversational_thread_1.txt
      sha256: 5fe40fdf7434e3f1729edfbe609b9eb901b64395027e133c07e2be298f6547ee
    - path: socratic_debugging/14_43_used_twice_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/14_43_used_twice_socratic_dialogue.txt
      sha256: 68280644246358c69b2a1683829a84c63066cef197f82a9a0772348dfd356475
    - path: socratic_debugging/15_44_sequential_search_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/15_44_sequential_search_conversational_thread_1.txt
      sha256: e5de802409769881e79ce5c76281b9c5a9510df896686e0dcb8c471ce15f7738
    - path: socratic_debugging/15_44_sequential_search_conversational_thread_2.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/15_44_sequential_search_conversational_thread_2.txt
      sha256: e8db3bc3893a4cda655081c1ad67838f16445f91e8831b3c432da1aa637954ad
    - path: socratic_debugging/15_44_sequential_search_conversational_thread_3.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/15_44_sequential_search_conversational_thread_3.txt
      sha256: 8f0c68e9ef74a8ca5a1e02f4409b98d88acabac7134e16354a44cd4470c8fd3a
    - path: socratic_debugging/15_44_sequential_search_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/15_44_sequential_search_socratic_dialogue.txt
      sha256: 707e57306c9c99677113f285418227f825f6f2ee445c1c7e42219068315952bc
    - path: socratic_debugging/15_45_sequential_search_conversational_thead_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/15_45_sequential_search_conversational_thead_1.txt
      sha256: c660bf3e891a82d7b4574533d113c84de52827ae21c5ec2f642e109af86e2dc5
    - path: socratic_debugging/15_45_sequential_search_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/15_45_sequential_search_socratic_dialogue.txt
      sha256: 1dd167143f5f1fc582223eed87f7800b8114dc3d7b6fe53360342a142c369e65
    - path: socratic_debugging/16_46_substring_length_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/16_46_substring_length_conversational_thread_1.txt
      sha256: ca1deacfefae6449af3570ec74807344e2501c28f86ac49a953564bd159c6e34
    - path: socratic_debugging/16_46_substring_length_conversational_thread_2.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/16_46_substring_length_conversational_thread_2.txt
      sha256: e11fa21496d8ca356161fcab04df727c8b850a4206aff9191fc718783d48980f
    - path: socratic_debugging/16_46_substring_length_conversational_thread_3.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/16_46_substring_length_conversational_thread_3.txt
      sha256: f6df4d7ba0aff118dbbe3697956a1969496c1a72aad8862282abfcd461c5515f
    - path: socratic_debugging/16_46_substring_length_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/16_46_substring_length_socratic_dialogue.txt
      sha256: b4461f56fdc9a926ba97c22182527b9a05b0ce17614b544da42e4e99290faaa2
    - path: socratic_debugging/16_56_substring_length_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/16_56_substring_length_conversational_thread_1.txt
      sha256: aa6955ce729ba37a9200d63c35c95460dced88698e3a1284294fe7675321bb0b
    - path: socratic_debugging/16_56_substring_length_conversational_thread_2.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/16_56_substring_length_conversational_thread_2.txt
      sha256: 24cb2e5f429547512ef08febe18f5199e155ada996a3706375e11ab518847af2
    - path: socratic_debugging/16_56_substring_length_conversational_thread_3.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/16_56_substring_length_conversational_thread_3.txt
      sha256: 33afa29c662e537b5e856e718b57d0fb3c6900bb52e2e950657830896bc5cf20
    - path: socratic_debugging/16_56_substring_length_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/16_56_substring_length_socratic_dialogue.txt
      sha256: bc1cdca6e8a99ce7d90e847f37ad73ca4c129f15f76e81691c9d82800c20165e
    - path: socratic_debugging/17_47_topk_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/17_47_topk_socratic_dialogue.txt
      sha256: 8479e512effc2b6b5b56fbbfbc54ce77e833168ebd27b616a6848cd863c3c7e1
    - path: socratic_debugging/17_47_topk_socratic_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/17_47_topk_socratic_thread_1.txt
      sha256: e0f0c90078151d775ad61df214cc220255f49d81e3abbb1521c14dd514002d1e
    - path: socratic_debugging/18_48_password_validator_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/18_48_password_validator_conversational_thread_1.txt
      sha256: 2222c9eca6448c5dc0c4f5b5cddf51e88e2e9b00765ddd2bf3bcce8beafe968d
    - path: socratic_debugging/18_48_password_validator_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/18_48_password_validator_socratic_dialogue.txt
      sha256: 1dad36a90a09cf1a438a2227ed405c0a1d91cffa2276e9721241ee1fee6b1319
    - path: socratic_debugging/19_49_word_counter_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/19_49_word_counter_conversational_thread_1.txt
      sha256: fba565734545f33f772c17fe1c29472f5de1b7d58a5efc433da7ce7385b4506f
    - path: socratic_debugging/19_49_word_counter_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/19_49_word_counter_socratic_dialogue.txt
      sha256: ec60c8ae76ad2d8b4161631b620bbf37dbb57015afdaa62bdced1d737f6e79e8
    - path: socratic_debugging/19_50_word_counter_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/19_50_word_counter_conversational_thread_1.txt
      sha256: 38558fdb1a0ed397c639b1d28c76017886fdb28ceeb9f95d5cbb2beca01eaf8d
    - path: socratic_debugging/19_50_word_counter_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/19_50_word_counter_socratic_dialogue.txt
      sha256: 66e8c6c25257d9251671241dbdeb08d98fde761846fd48abc720013eb640206a
    - path: socratic_debugging/1_10_calculating_a_grade_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/1_10_calculating_a_grade_conversational_thread_1.txt
      sha256: 747b19349e3888b1326183f29780ce9c10ab8c5a9d681ec657da7db5ecf476c8
    - path: socratic_debugging/1_10_calculating_a_grade_conversational_thread_2.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/1_10_calculating_a_grade_conversational_thread_2.txt
      sha256: adef7fc5ed4f7b7ab664a86397a5f72aa3c6d1f6902577f6255f856e195a91e1
    - path: socratic_debugging/1_10_calculating_a_grade_conversational_thread_3.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/1_10_calculating_a_grade_conversational_thread_3.txt
      sha256: 27930c6836f21662033a2146ab5def39817e789c1591a895a6424aee0333d2a3
    - path: socratic_debugging/1_10_calculating_a_grade_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/1_10_calculating_a_grade_socratic_dialogue.txt
      sha256: d6e4ec9a82033abfa71632f09cd0d038659d0f6aa5e8a0f8b80eee71fcfa3ae5
    - path: socratic_debugging/1_11_calculating_a_grade_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/1_11_calculating_a_grade_conversational_thread_1.txt
      sha256: a1f355b7aab859ac7bd30fc7f2154a621743481798e34641104b4953ddac8b6a
    - path: socratic_debugging/1_11_calculating_a_grade_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/1_11_calculating_a_grade_socratic_dialogue.txt
      sha256: dcb6adcebef58c43fd0d67b79a1052b6ef9f92f8f8d66e9b837e746ed8418b6a
    - path: socratic_debugging/1_13_calculating_a_grade_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/1_13_calculating_a_grade_socratic_dialogue.txt
      sha256: 15129afa325f53f616350b8408ff819d40b11e924f66a230124294c18c7dc824
    - path: socratic_debugging/1_8_calculating_a_grade_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/1_8_calculating_a_grade_socratic_dialogue.txt
      sha256: 5183770033efd489177bbf8ff236aadb938145430265b54989ce40b4a99d6ce3
    - path: socratic_debugging/1_9_calculating_a_grade_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/1_9_calculating_a_grade_conversational_thread_1.txt
      sha256: a70758bf328480322f63c4406fcb8791eb0cf8bdf2ce020638b2b6d66f2e6b2c
    - path: socratic_debugging/1_9_calculating_a_grade_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/1_9_calculating_a_grade_socratic_dialogue.txt
      sha256: 67b89c4f5ba59329b126bbd2f4ca96af770068a3e1f7d9ed48f8df585559e039
    - path: socratic_debugging/20_51_spell_checker_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/20_51_spell_checker_conversational_thread_1.txt
      sha256: 17252f9a002cc9e00876e4b2b2f56a38567413bacbb72e02c776af3461367d55
    - path: socratic_debugging/20_51_spell_checker_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/20_51_spell_checker_socratic_dialogue.txt
      sha256: b0aee5ee2a61c9ea89396e7c7d48cb298c3c00f739c77235141879c2d47e46a9
    - path: socratic_debugging/21_52_fahrenheit_to_celsius_converter_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/21_52_fahrenheit_to_celsius_converter_conversational_thread_1.txt
      sha256: 11237c50fe82e8261f135bc413747d93c7532bfe1d014b47d81c20159ce93a16
    - path: socratic_debugging/21_52_fahrenheit_to_celsius_converter_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/21_52_fahrenheit_to_celsius_converter_socratic_dialogue.txt
      sha256: ddc6f65cf85acd60c4188ed57a3e3d1c62c133a7b64e35e72fa9769b0aca0815
    - path: socratic_debugging/22_53_cookie_purchase_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/22_53_cookie_purchase_conversational_thread_1.txt
      sha256: 267d48b5d16b5c61d80a27f8af4643d1e3b3d54928a426788b6d64755fafa4b2
    - path: socratic_debugging/22_53_cookie_purchase_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/22_53_cookie_purchase_socratic_dialogue.txt
      sha256: f69b342c1f22f94fac5513f861db74b9154392d59557f6c40adec09d235ec072
    - path: socratic_debugging/24_29_factorial_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/24_29_factorial_conversational_thread_1.txt
      sha256: bbe4e1f74b9a7a7b737776c63f40460d7f6d9e7d2216e9ac3bf38bb12a7a55f3
    - path: socratic_debugging/24_29_factorial_conversational_thread_2.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/24_29_factorial_conversational_thread_2.txt
      sha256: bd27a722a7907c88686d79fb56d1e468b7c6529f55087b9c679cfdde1798e549
    - path: socratic_debugging/24_29_factorial_conversational_thread_3.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/24_29_factorial_conversational_thread_3.txt
      sha256: 80cb92191edfbd8f9df45fb8172abb35c70b121840d11a453d1e22c59f59dec2
    - path: socratic_debugging/24_29_factorial_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/24_29_factorial_socratic_dialogue.txt
      sha256: 67e2ff92d4c6255e84314a15b5dd6ecce36b95c1eb54362fc38b48eef20d92a3
    - path: socratic_debugging/25_55_insert_to_linked_list_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/25_55_insert_to_linked_list_conversational_thread_1.txt
      sha256: c01e05ff821431e1fb2bcfbef19604eab106c4ed1d3e1c139e66731bc5fb827c
    - path: socratic_debugging/25_55_insert_to_linked_list_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/25_55_insert_to_linked_list_socratic_dialogue.txt
      sha256: bb74148554d36088d21e920796ed9e9e3af17cdb7ec641f301e1f0e435ca1d11
    - path: socratic_debugging/2_18_splitting_cookies_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/2_18_splitting_cookies_conversational_thread_1.txt
      sha256: 692e00c48209b519105fa0e1af9c761c30271b744632b671b5e9f609a549142e
    - path: socratic_debugging/2_18_splitting_cookies_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/2_18_splitting_cookies_socratic_dialogue.txt
      sha256: 2f48a45c6b5c68c25d757b84435dd59d37c6eeb027ab8a340fa8bcd0a4b13e2f
    - path: socratic_debugging/3_20_counting_down_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/3_20_counting_down_conversational_thread_1.txt
      sha256: 8bc20948fe857425cb21322e3c9d9ff719b07b9fc145b06ef61687a971f8bdab
    - path: socratic_debugging/3_20_counting_down_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/3_20_counting_down_socratic_dialogue.txt
      sha256: 844a426c879d57180855edc587dc02ba3418d5810e5bcc11dbdc08088ef79403
    - path: socratic_debugging/4_22_removing_even_numbers_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/4_22_removing_even_numbers_conversational_thread_1.txt
      sha256: 20a2a41e6d3791726693654574a6f7f005260523dddf072be52f114ff788ca90
    - path: socratic_debugging/4_22_removing_even_numbers_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/4_22_removing_even_numbers_socratic_dialogue.txt
      sha256: 4c485f5901bc7d99111285b5e322a7dc7b5f57913287ab6f1bf20c97d1e82200
    - path: socratic_debugging/4_23_removing_even_numbers_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/4_23_removing_even_numbers_conversational_thread_1.txt
      sha256: 3ca4c42fea156dc54ae2133b37a90ae95b6ee7d94cf254906ecf2c5d7a0be90c
    - path: socratic_debugging/4_23_removing_even_numbers_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/4_23_removing_even_numbers_socratic_dialogue.txt
      sha256: 09464fc24a4953587126d35fe55c93848855c91b6047adffbd2bfedef751c73e
    - path: socratic_debugging/4_25_removing_even_numbers_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/4_25_removing_even_numbers_conversational_thread_1.txt
      sha256: 71e2eeeaa2051b1bfb6ad3ee828c03fce6fbd38e37957c4b39dcc14209b485c9
    - path: socratic_debugging/4_25_removing_even_numbers_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/4_25_removing_even_numbers_socratic_dialogue.txt
      sha256: 54956270653b0b7079f4a77613fd798d579541e29feff68be597f6fa801322e4
    - path: socratic_debugging/4_26_removing_even_numbers_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/4_26_removing_even_numbers_conversational_thread_1.txt
      sha256: 7247490bd01243e1713e8845fae07d53b17c8a83be5b97c06f5d67be8bbc6d4b
    - path: socratic_debugging/4_26_removing_even_numbers_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/4_26_removing_even_numbers_socratic_dialogue.txt
      sha256: 7d93dde3bf80ee5d4e72fc878c5e885e39afb36a123cfa827829cdcb5effa17d
    - path: socratic_debugging/4_28_removing_even_numbers_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/4_28_removing_even_numbers_conversational_thread_1.txt
      sha256: e267bca2de93f03497955a54b612c3cd0ab7402a2f0d577df4ba648eb8dfc3b5
    - path: socratic_debugging/4_28_removing_even_numbers_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/4_28_removing_even_numbers_socratic_dialogue.txt
      sha256: de7382ad30972168aed3572dc77800cce5d44e9ea815500d5450ed1fadd03eaa
    - path: socratic_debugging/56_15_compute_average_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/56_15_compute_average_conversational_thread_1.txt
      sha256: 0a35290afda55fcd7b01003aec6b61ceeaaf11f46d94505e7b4f17aa5356887c
    - path: socratic_debugging/56_15_compute_average_conversational_thread_2.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/56_15_compute_average_conversational_thread_2.txt
      sha256: b03883ab51ed1b43cbd11e35e083445c32b23c88f98754623c3fca8a1746fc20
    - path: socratic_debugging/56_15_compute_average_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/56_15_compute_average_socratic_dialogue.txt
      sha256: 83f247291c129566b4e92a014a12c0103d786debea29c0e63ac97a2666fb4afa
    - path: socratic_debugging/58_58_splitting_apples_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/58_58_splitting_apples_socratic_dialogue.txt
      sha256: f6eac56c3041b6b11e554c21cde79b70d65834a004d5ab1d659a195dc42ffd0d
    - path: socratic_debugging/58_59_splitting_apples_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/58_59_splitting_apples_conversational_thread_1.txt
      sha256: d8b7c27afa204754dcd0d79cd47eac02cddfeb0a093c66f2ddd1b1c0345b1aa4
    - path: socratic_debugging/58_59_splitting_apples_conversational_thread_2.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/58_59_splitting_apples_conversational_thread_2.txt
      sha256: 3edc1a2d15bb9bb6950101e031b16d8ecf7e9b56d93422314675560fbaad072c
    - path: socratic_debugging/58_59_splitting_apples_conversational_thread_3.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/58_59_splitting_apples_conversational_thread_3.txt
      sha256: f4be856905fc6c436d173cd2c59a0318d427bdfaca30485ab3bb0ef95cb57954
    - path: socratic_debugging/58_59_splitting_apples_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/58_59_splitting_apples_socratic_dialogue.txt
      sha256: 130202c1d31a8a8decdcddc4602bf80f42fac5242601a8e5a06ab1cdbdd41fc5
    - path: socratic_debugging/59_60_product_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/59_60_product_conversational_thread_1.txt
      sha256: 71c6b78f794301b870c8a4cc567e5de4398da349efad3d1b279adf1fe444dbfc
    - path: socratic_debugging/59_60_product_conversational_thread_2.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/59_60_product_conversational_thread_2.txt
      sha256: d0b874fddcbe7619093c522a85beaa3f26740ca12ffb16410c15be48585a675a
    - path: socratic_debugging/59_60_product_conversational_thread_3.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/59_60_product_conversational_thread_3.txt
      sha256: b61300d6f38ab97ff304a191c2b67192fd548d24a1965e367b35836198c904d2
    - path: socratic_debugging/59_60_product_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/59_60_product_socratic_dialogue.txt
      sha256: 2a53a5f7c2771a65725aa3cb209332d603db9ffb4bc041224a180193e8661ad7
    - path: socratic_debugging/5_30_sorted_words_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/5_30_sorted_words_conversational_thread_1.txt
      sha256: 394a54128be9f18b80424b6fc4e548d1c7402567ad2c11893c17f78ef889b7e7
    - path: socratic_debugging/5_30_sorted_words_conversational_thread_2.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/5_30_sorted_words_conversational_thread_2.txt
      sha256: e9f570643ec366cc404d7f7e8fe4a55f9d537d7ceb8cb45b79bf0a42a1678e8d
    - path: socratic_debugging/5_30_sorted_words_conversational_thread_3.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/5_30_sorted_words_conversational_thread_3.txt
      sha256: fdd6c56cdcc3055ef009f43b14f8eeb2d41c1d49c363672a10b5db444519f16e
    - path: socratic_debugging/5_30_sorted_words_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/5_30_sorted_words_socratic_dialogue.txt
      sha256: b989eea55451822a0cc838795429cc2f07fc05817709cf455adce17640fa9005
    - path: socratic_debugging/60_61_largest_number_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/60_61_largest_number_conversational_thread_1.txt
      sha256: 98ef3d99309cd88786aadcb90cc7dc06c43ed4d94d50715c95dfb7f51df048ea
    - path: socratic_debugging/60_61_largest_number_conversational_thread_2.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/60_61_largest_number_conversational_thread_2.txt
      sha256: 189a78dadb0fbac48cbffad59908349c42283ed3576cc153b953073d28fe520c
    - path: socratic_debugging/60_61_largest_number_conversational_thread_3.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/60_61_largest_number_conversational_thread_3.txt
      sha256: 4a4657bce0db7fd486fc0cc7556e7efaf0d7fe4c0b2fa3f43a0d2263dd1d0e05
    - path: socratic_debugging/60_61_largest_number_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/60_61_largest_number_socratic_dialogue.txt
      sha256: 2b259ac2fef3bdb532dd4b746cbee0c6d5dde585d3527875ef356ceee4db3fef
    - path: socratic_debugging/61_62_is_even_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/61_62_is_even_conversational_thread_1.txt
      sha256: 3c3c969058e9b061355498e0f3c947881b990a602245585957e01871c395dd24
    - path: socratic_debugging/61_62_is_even_conversational_thread_2.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/61_62_is_even_conversational_thread_2.txt
      sha256: a34aa67f2c82368185c0a87c20ec6d0e1b2a64fdb2b3e47a4f3777071c47de6c
    - path: socratic_debugging/61_62_is_even_conversational_thread_3.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/61_62_is_even_conversational_thread_3.txt
      sha256: 5539af0e8979650609b3f89a764204baecec4e1135f663e9a81a5cae3b66988f
    - path: socratic_debugging/61_62_is_even_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/61_62_is_even_socratic_dialogue.txt
      sha256: e64ce1c4a43fc245a119b16cd8a6545efaf991db29afd482bec448bdbbd129e6
    - path: socratic_debugging/62_63_summing_between_integers_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/62_63_summing_between_integers_conversational_thread_1.txt
      sha256: 661c4ca83a1c1c5d6d3868f5c78ae077b0d9b344af0b07c8c1546d6111a9b867
    - path: socratic_debugging/62_63_summing_between_integers_conversational_thread_2.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/62_63_summing_between_integers_conversational_thread_2.txt
      sha256: f168baccadb8e31e80ea4f34b7bdb2c9a8d1f2164de682a98af064705cfe3f8a
    - path: socratic_debugging/62_63_summing_between_integers_conversational_thread_3.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/62_63_summing_between_integers_conversational_thread_3.txt
      sha256: ed562e146d707ef521af731367ee2cd8c97f5ee4b32aea8d4c72d62b2d22fb01
    - path: socratic_debugging/62_63_summing_between_integers_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/62_63_summing_between_integers_socratic_dialogue.txt
      sha256: 53da271d05fe4f1ed9642f85ff535ea41f9d27816703bca47a4b7b02f5764239
    - path: socratic_debugging/63_64_good_dinner_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/63_64_good_dinner_conversational_thread_1.txt
      sha256: 0f00cc6cc22c99438b07fc2bb303589ff5e24a9b9d966c57cf55ba18dc6a2898
    - path: socratic_debugging/63_64_good_dinner_conversational_thread_2.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/63_64_good_dinner_conversational_thread_2.txt
      sha256: cbfa74922d8f8b45319062b04dccff91942221714346b1733a073d8daa11f17a
    - path: socratic_debugging/63_64_good_dinner_conversational_thread_3.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/63_64_good_dinner_conversational_thread_3.txt
      sha256: 1acd5b3fc223f1e303fe22ec7fea8273b9a6c3cde5465e06cf7f5f1ce935d8cc
    - path: socratic_debugging/63_64_good_dinner_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/63_64_good_dinner_socratic_dialogue.txt
      sha256: 27509e6582447e75033ae70de2038e13d3cdb00b568f44da34197f423113a59b
    - path: socratic_debugging/64_65_count_ones_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/64_65_count_ones_conversational_thread_1.txt
      sha256: d45dba7865a6ced012b87532caac06919912dd6d332242a7fd738c88b2933a40
    - path: socratic_debugging/64_65_count_ones_conversational_thread_2.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/64_65_count_ones_conversational_thread_2.txt
      sha256: e3b3671936d9500bf40e73a73d3805f3cf59076b5828396e30ae8811fdfb54c4
    - path: socratic_debugging/64_65_count_ones_conversational_thread_3.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/64_65_count_ones_conversational_thread_3.txt
      sha256: fb104ef85e40588efec5a8f0700bc2576207eae6d901ed3df573a5499646eb3a
    - path: socratic_debugging/64_65_count_ones_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/64_65_count_ones_socratic_dialogue.txt
      sha256: 6a5d23f3fbe06a39e3d0db09edf7eb4d1ce8396c17e1404e04e031936dfb7d74
    - path: socratic_debugging/65_66_list_range_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/65_66_list_range_conversational_thread_1.txt
      sha256: 43ccaba146b56d0286a3ade284f2356036ba5c9bb5f17c627849784e7a15264a
    - path: socratic_debugging/65_66_list_range_conversational_thread_2.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/65_66_list_range_conversational_thread_2.txt
      sha256: 163bc567549189dd4c66a98f8a36f427bc42a99f4a1ec4e33086c3c88cc55476
    - path: socratic_debugging/65_66_list_range_conversational_thread_3.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/65_66_list_range_conversational_thread_3.txt
      sha256: 6251efbaf2fe651f87925926f4061f86279c6f328a88b634bf76fd6f7b79bfc5
    - path: socratic_debugging/65_66_list_range_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/65_66_list_range_socratic_dialogue.txt
      sha256: 4fd939d5414bc2fecde823b23f83ccb40af6b7f0a25024e8fa3ee09c0c549f2f
    - path: socratic_debugging/66_67_last_index_of_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/66_67_last_index_of_conversational_thread_1.txt
      sha256: 9c9c0bbe29d3df715ef99400e70f4c71a90991ad12082a0c9617a1b9b0f69bc2
    - path: socratic_debugging/66_67_last_index_of_conversational_thread_2.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/66_67_last_index_of_conversational_thread_2.txt
      sha256: 3658d8c71c0aae225af783867ca84c48d558390e3de6a7e40678609da4cc586e
    - path: socratic_debugging/66_67_last_index_of_conversational_thread_3.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/66_67_last_index_of_conversational_thread_3.txt
      sha256: 6eaf3d8beb2d5c6e62eb957f52e10a23c62c41c2d03a8bc40ac54656078e92f1
    - path: socratic_debugging/66_67_last_index_of_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/66_67_last_index_of_socratic_dialogue.txt
      sha256: 761f6bc4638843138fe59bd6dd40122e6a3b05ea97b077fd8093bb7a9ba80829
    - path: socratic_debugging/66_68_last_index_of_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/66_68_last_index_of_conversational_thread_1.txt
      sha256: caccdf037e038afae3a23ddd44b4f350a59a4b372392418c9708ca519ca76f29
    - path: socratic_debugging/66_68_last_index_of_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/66_68_last_index_of_socratic_dialogue.txt
      sha256: da6c6e996125e9ea199cab244cb80f15ab71db8cde5aa58b06aa6eae1670d3c0
    - path: socratic_debugging/66_69_last_index_of_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/66_69_last_index_of_conversational_thread_1.txt
      sha256: f0aa56813ed54a3f4f82d71fb8ca11a887440e1d1c762d6eb095b47b481f58f3
    - path: socratic_debugging/66_69_last_index_of_conversational_thread_2.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/66_69_last_index_of_conversational_thread_2.txt
      sha256: af19ead4c92bd87d6647d5b90053a863d3be35eb31ce9f38f75636e4c352b264
    - path: socratic_debugging/66_69_last_index_of_conversational_thread_3.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/66_69_last_index_of_conversational_thread_3.txt
      sha256: 78107a614eb29bb6850831ce4af2b17fa33023c77ab28258758636b3cb77297d
    - path: socratic_debugging/66_69_last_index_of_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/66_69_last_index_of_socratic_dialogue.txt
      sha256: 2a2f7db15b905c45b68a9542351d652dbfee72a7a23a12b808381aea1040d3d2
    - path: socratic_debugging/67_70_area_circle_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/67_70_area_circle_conversational_thread_1.txt
      sha256: 997264f7c5bc6b920d0cd1048c2c8120bafaa1033b007299b2862078111458a3
    - path: socratic_debugging/67_70_area_circle_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/67_70_area_circle_socratic_dialogue.txt
      sha256: 29dfa4905a520d43b43a6bd831828e17df96e53ffe008fccf7049d5179884b48
    - path: socratic_debugging/69_81_get_combinations_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/69_81_get_combinations_conversational_thread_1.txt
      sha256: 4c881e43fb7fab1c8bbd61cab8038eb134b2b8e2ce253d916aa717016360778d
    - path: socratic_debugging/69_81_get_combinations_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/69_81_get_combinations_socratic_dialogue.txt
      sha256: f5753004aaa7a44b5544634c42c21908455aa7debd87d230344c09f4621b5ccc
    - path: socratic_debugging/6_33_turning_clockwise_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/6_33_turning_clockwise_socratic_dialogue.txt
      sha256: f7024e408ff92a69346bfa8680bd264c15503b5600b1402b96891458563856b6
    - path: socratic_debugging/6_34_turning_clockwise_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/6_34_turning_clockwise_conversational_thread_1.txt
      sha256: 0edfcde87bc2952f652724198eaa0057ae50e60f7038fcadc990e25de4f82bf3
    - path: socratic_debugging/6_34_turning_clockwise_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/6_34_turning_clockwise_socratic_dialogue.txt
      sha256: 24b137bcec9371fb63db12605bd3b5cf3ad00b410672161e5f734b78a65a71a9
    - path: socratic_debugging/74_77_disney_vacation_club_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/74_77_disney_vacation_club_socratic_dialogue.txt
      sha256: de34c9aaafa3985231580d57581e70c234dbd4131ba953529f256eae513f0329
    - path: socratic_debugging/74_78_disney_vacation_club_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/74_78_disney_vacation_club_conversational_thread_1.txt
      sha256: 1f6fc00fbe4760ebefa26257495411908c5c906341fbea0c26efb4156570c33b
    - path: socratic_debugging/74_78_disney_vacation_club_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/74_78_disney_vacation_club_socratic_dialogue.txt
      sha256: 37006cb15a7d941d34a5f8ea844bfeaa365bd5d2ec6b38345d3420539b0a1407
    - path: socratic_debugging/7_35_integer_grouping_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/7_35_integer_grouping_conversational_thread_1.txt
      sha256: b5f3a6fce91ab35484e7e83bf5248b93f7727beb726d0fcd544c7fa57e2aab16
    - path: socratic_debugging/7_35_integer_grouping_conversational_thread_2.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/7_35_integer_grouping_conversational_thread_2.txt
      sha256: e5de5a02330a80a857569943a6cf32fee1469413990fe5bc4bdbb95fa1f5e7d3
    - path: socratic_debugging/7_35_integer_grouping_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/7_35_integer_grouping_socratic_dialogue.txt
      sha256: 03eb7dab33394721f1fbc7ca5425f6c6322f89a5381820d8144db4b9d4c85d54
    - path: socratic_debugging/8_36_plot_function_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/8_36_plot_function_conversational_thread_1.txt
      sha256: 36d46315f75801c810d00190e4f3fc385e9cdb9365ef6010354a3850261085eb
    - path: socratic_debugging/8_36_plot_function_conversational_thread_2.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/8_36_plot_function_conversational_thread_2.txt
      sha256: ed56830cc0ed3732632e5c591b6fedbefbcd06b9344688bffd6f1d1f25ad6be1
    - path: socratic_debugging/8_36_plot_function_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/8_36_plot_function_socratic_dialogue.txt
      sha256: ff1ee09a035f1b9e433fbac9fd1cdee3c3a30c8009a1db7d5289fd4b97b49872
    - path: socratic_debugging/9_38_calculating_determinant_conversational_thread_1.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/9_38_calculating_determinant_conversational_thread_1.txt
      sha256: 8fbfb6a58638639802aa3b1c8297955b2366e9d540c33cb9fc6b728b0a6301c8
    - path: socratic_debugging/9_38_calculating_determinant_socratic_dialogue.txt
      url: https://raw.githubusercontent.com/taisazero/socratic-debugging-benchmark/3f77f8923b6b6e49d82fc65bebff2608da97b15e/socratic_debugging_benchmark/v2_sigcse/evaluation_dataset/9_38_calculating_determinant_socratic_dialogue.txt
      sha256: 4733de93082d8e46e6369e228d1d48403199f7021f062d701986e8c223d55b82
