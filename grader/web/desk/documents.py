"""The reports' own pages, drawn from the live class, and the folder's files to download."""

from flask import Flask, Response, redirect, send_file, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound, ServiceUnavailable

from grader.model.output_files import GRADES_FILE, RESULTS_FILE
from grader.model.results import StudentResult
from grader.reports.pages import pair_page, pair_path, source_page, student_page
from grader.reports.templating import asset
from grader.service.desk.live import ClassState, LiveClass
from grader.service.desk.publisher import Publisher

# These pages are full of what students wrote. Nothing in them can run, or post a form.
_INERT = {
    "Content-Security-Policy": (
        "sandbox allow-same-origin; default-src 'none'; img-src data:; style-src 'unsafe-inline'; "
        "form-action 'none'; base-uri 'none'; frame-ancestors 'self'"
    )
}


def add_documents(site: Flask, live: LiveClass, publisher: Publisher) -> None:
    """The addresses of pairs, and those that they link to, are as in the output folder."""

    @site.get("/frames/<student_id>/report")
    def report(student_id: str) -> Response:
        state = live.state()
        student, sources = find_student(state, student_id), state.submissions[student_id].sources
        return Response(student_page(student, sources, state.results.title), headers=_INERT)

    @site.get("/frames/<student_id>/source")
    def source(student_id: str) -> Response:
        state = live.state()
        student, sources = find_student(state, student_id), state.submissions[student_id].sources
        return Response(source_page(student, sources, framed=True), headers=_INERT)

    @site.get("/similar/<name>")
    def pair(name: str) -> Response:
        state = live.state()
        for found in (it for it in state.results.similar if pair_path(it) == f"similar/{name}"):
            a = state.submissions[found.a]
            b = (state.judged.earlier if found.earlier else state.submissions)[found.b]
            if a.sources and b.sources:
                page = pair_page(found, a.name, a.sources, b.name, b.sources)
                return Response(page, headers=_INERT)
        raise NotFound("This class has no such pair.")

    @site.get("/class.js")
    def class_script() -> Response:
        return Response(asset("class.js"), mimetype="text/javascript")

    @site.get("/index.html")
    def index() -> ResponseReturnValue:
        return redirect(url_for("class_page"))

    @site.get("/sources/<student_id>.html")
    def source_alone(student_id: str) -> ResponseReturnValue:
        return redirect(url_for("student", student_id=student_id))

    @site.get("/files/<path:name>")
    def download(name: str) -> Response:
        if name not in download_names(live.state()):
            raise NotFound("The desk has no such file.")
        if not publisher.is_current:
            raise ServiceUnavailable(
                "This file does not have the last decisions yet. Try again in a moment.",
                retry_after=2,
            )
        return send_file(live.out / name, as_attachment=True)


def download_names(state: ClassState) -> tuple[str, ...]:
    """The files to upload, in their order, and those that hold all grades."""
    return (*state.upload_files, GRADES_FILE, RESULTS_FILE)


def find_student(state: ClassState, student_id: str) -> StudentResult:
    """The student of an address."""
    if student_id not in state.grades:
        raise NotFound("This class has no such student.")
    return state.grades[student_id]
