"""The courses of a meal, as sets of tags."""

from functools import cache
from typing import NamedTuple

from recipebowl.errors import InputError, UnknownNameError
from recipebowl.foods.lexicon import phrase_key
from recipebowl.foods.tags import TagTable
from recipebowl.text.data_files import data_rows, split_list


class Course(NamedTuple):
    """A recipe is of this course if it has any of `tags`. The first is the course's own."""

    name: str
    place: str
    tags: tuple[int, ...]


class Courses:
    """A language's courses, under the tag ids of one model."""

    def __init__(self, tags: TagTable) -> None:
        self._language = language = tags.language
        self._named: dict[str, Course] = {}
        for line in data_rows(language.data("courses.txt")):
            name, place, counted, others = (cell.strip() for cell in line.split("|"))
            found = (tags.find(tag) for tag in split_list(counted))
            course = Course(name, place, tuple(tag for tag in found if tag is not None))
            self._named |= {phrase_key(language, n): course for n in (name, *split_list(others))}
        self.all = tuple(dict.fromkeys(self._named.values()))
        self.tags = cache(self._tags)

    def _tags(self, *places: str) -> tuple[int, ...]:
        """The tags of the courses with these places at the table, or of every course."""
        chosen = (course for course in self.all if not places or course.place in places)
        return tuple(dict.fromkeys(tag for course in chosen for tag in course.tags))

    def named(self, text: str) -> Course:
        """The course with this name."""
        if not isinstance(text, str):
            raise InputError(f"`course` takes text, not {type(text).__name__}.", "course")
        if course := self._named.get(phrase_key(self._language, text[:80])):
            return course
        names = [course.name for course in self.all]
        message = f"{text[:60]!r} is not a course. The courses are {', '.join(names)}."
        raise UnknownNameError(message, text, names)
