"""What is kept of a simulated student's reply."""

import pytest

from tutorbench_pipeline.calls.call import UnusableReplyError
from tutorbench_pipeline.providers.base import Reply
from tutorbench_pipeline.tutoring.student import read_student


@pytest.mark.parametrize(
    "text",
    [
        "is it 5?",
        "Student: is it 5?",
        "**Student:** is it 5?",
        "is it 5?\n\nTutor: Yes, well done!\n\nStudent: yay",
        "student: is it 5?\n**Tutor**: Yes.",
    ],
)
def test_labels_and_words_put_in_the_tutors_mouth_are_dropped(text):
    assert read_student(Reply(text)) == "is it 5?"


@pytest.mark.parametrize(
    "reply", [Reply("Tutor: Try again."), Reply("Student:"), Reply("hi", is_blocked=True)]
)
def test_a_reply_without_a_students_message_cannot_be_used(reply):
    with pytest.raises(UnusableReplyError):
        read_student(reply)
