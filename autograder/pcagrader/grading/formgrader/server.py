"""Formgrader's addresses. Ours come first, and nbgrader answers those that are left."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from jinja2 import ChoiceLoader, FileSystemLoader, PackageLoader
from jupyter_server.utils import url_path_join
from nbgrader.api import Comment, Grade, MissingEntry, Student, SubmittedNotebook
from nbgrader.server_extensions.formgrader import apihandlers, handlers
from nbgrader.server_extensions.formgrader.base import BaseHandler, check_xsrf
from nbgrader.server_extensions.formgrader.formgrader import FormgradeExtension
from tornado import web

from pcagrader.course import installed_course
from pcagrader.grading.formgrader.marking_page import Copy, Place, digest, marking_page

_INSTEAD = "Nothing was changed. Use `pcalab grade` to take in and grade work, and `pcalab export` to write feedback."
_SET_ELSEWHERE = "Nothing was changed. Names come from the roster, and deadlines from course.toml."


class _Refused(BaseHandler):  # type: ignore[misc]
    """Generate, Release, Collect, Autograde and the feedback buttons, for a page that still has them."""

    @web.authenticated
    def post(self) -> None:
        self.write({"success": False, "log": _INSTEAD})


class _ToGradebook(BaseHandler):  # type: ignore[misc]
    @web.authenticated
    def get(self) -> None:
        self.redirect(f"{self.base_url}/formgrader/gradebook")


class _Students(BaseHandler):  # type: ignore[misc]
    @web.authenticated
    def get(self) -> None:
        students = self.gradebook.db.query(Student).order_by(Student.last_name, Student.first_name).populate_existing()
        self.write(self.render("students.tpl", base_url=self.base_url, students=[(s.id, _name(s)) for s in students]))


class _Marking(BaseHandler):  # type: ignore[misc]
    @web.authenticated
    @check_xsrf  # type: ignore[untyped-decorator]
    def get(self, submission_id: str) -> None:
        try:
            notebook = self.gradebook.find_submission_notebook_by_id(submission_id)
        except MissingEntry:
            raise web.HTTPError(404) from None
        ids = self.gradebook.db.query(SubmittedNotebook.id).filter_by(notebook_id=notebook.notebook_id)
        in_order = sorted(each for (each,) in ids)
        place = Place(self.base_url, submission_id, in_order.index(submission_id) + 1, len(in_order))
        macros = self.settings["nbgrader_jinja2_env"].get_template("formgrade/formgrade_macros.html.j2").module
        head = macros.header({"base_url": self.base_url, "submission_id": notebook.id, "notebook_id": notebook.name})
        try:
            self.write(marking_page(installed_course(), _copy(self, notebook), _name(notebook.student), place, head))
        except (OSError, ValueError, LookupError) as error:
            raise web.HTTPError(500, "Could not read this notebook: %s", error) from None


def _copy(handler: Any, notebook: Any) -> Copy:
    return Copy(Path(handler.coursedir.root), notebook.student.id, notebook.assignment.name, notebook.name)


def _name(student: Any) -> str:
    return " ".join(filter(None, [student.first_name, student.last_name])) or student.id


def _read_only(handler: Any) -> type:
    class ReadOnly(handler):  # type: ignore[misc]
        @web.authenticated
        def put(self, _name: str) -> None:
            self.set_status(403)
            self.write({"success": False, "log": _SET_ELSEWHERE})

    return ReadOnly


def _for_answers_seen(handler: Any, model: Any) -> type:
    class ForAnswersSeen(handler):  # type: ignore[misc]
        @web.authenticated
        def put(self, entry_id: str) -> None:
            seen, entry = self.request.headers.get("Pcalab-Answers"), self.gradebook.db.get(model, entry_id)
            if seen and entry and seen != digest(_copy(self, entry.notebook).answers()[0]):
                raise web.HTTPError(409, "The student's answers have changed since this page was opened.")
            super().put(entry_id)

    return ForAnswersSeen


def _forgetful(handler: Any) -> type:
    """nbgrader's one lasting session would miss what `pcalab grade` changes, and never get over a failed save."""

    class Forgetful(handler):  # type: ignore[misc]
        def on_finish(self) -> None:
            if gradebook := self.settings["nbgrader_gradebook"]:
                self.settings["nbgrader_gradebook"] = None
                gradebook.close()

    return Forgetful


def serve(server: Any) -> None:
    formgrader, application = FormgradeExtension(parent=server), server.web_app
    formgrader.root_dir, formgrader.log = server.root_dir, server.log
    formgrader.initialize([])
    formgrader.config.Exchange.root = server.root_dir  # Unused, but each page would log that the default is missing.
    formgrader.init_tornado_settings(application)
    application.settings["nbgrader_jinja2_env"].loader = ChoiceLoader(
        [PackageLoader(__package__), FileSystemLoader(handlers.template_path)]
    )
    routes: list[tuple[Any, ...]] = [
        (r"/formgrader(?:/|/manage_assignments/?|/manage_submissions/.*)?", _ToGradebook),
        (r"/formgrader/manage_students/?", _Students),
        (r"/formgrader/submissions/([^/]+)/?", _Marking),
        (r"/formgrader/api/(?:assignment/[^/]+/.+|submission/.+/autograde)", _Refused),
        (r"/formgrader/api/assignment/([^/]+)", _read_only(apihandlers.AssignmentHandler)),
        (r"/formgrader/api/student/([^/]+)", _read_only(apihandlers.StudentHandler)),
        (r"/formgrader/api/grade/([^/]+)", _for_answers_seen(apihandlers.GradeHandler, Grade)),
        (r"/formgrader/api/comment/([^/]+)", _for_answers_seen(apihandlers.CommentHandler, Comment)),
        *handlers.default_handlers,
        *apihandlers.default_handlers,
        (r"/formgrader/static/(.*)", web.StaticFileHandler, {"path": handlers.static_path}),
    ]
    base_url = application.settings["base_url"]
    application.add_handlers(
        ".*$", [(url_path_join(base_url, pattern), _forgetful(handler), *rest) for pattern, handler, *rest in routes]
    )
