"""The platform's pages, all ours. The user is named in the address, and there is no cookie."""

from flask import Blueprint, render_template_string, request

from tests.peers.lti_data import Refused, require

HEAD = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Platform</title><link rel="icon" href="data:,">
<style>iframe { width: 100%; height: 80vh }</style>"""

ADMINISTRATION = """<h1>Tools</h1>
<form method="post" action="/admin">
  <label>Tool URL <input name="url" size="60"></label> <button>Add LTI Advantage</button>
</form>
<p role="status">{{ "A tool is registered." if has_tool }}</p>
{% if frame_url %}
<iframe name="tool" title="Tool" src="{{ frame_url }}"></iframe>
<script>
  addEventListener("message", (event) => {
    const frame = document.querySelector("iframe");
    if (event.source === frame?.contentWindow && event.data?.subject === "org.imsglobal.lti.close") {
      frame.remove();
      document.querySelector("[role=status]").textContent = "The registration is closed.";
    }
  });
</script>
{% endif %}"""

COURSE = """<h1>{{ course.title }}</h1>
<p><a href="{{ url_for('.course_page', course_id=course.id, user=user, frame='choose') }}">Add an activity</a></p>
<ul>
{% for activity in course.activities %}
  <li>{{ activity.title }}:
    <a href="{{ url_for('.start', course_id=course.id, user=user, activity=activity.id, target='window') }}"
      >Open {{ activity.title }} in the window</a>,
    <a href="{{ url_for('.course_page', course_id=course.id, user=user, frame=activity.id) }}"
      >Open {{ activity.title }} in a frame</a>
{% endfor %}
</ul>
{% if frame %}
<iframe name="tool" title="Tool"
  src="{{ url_for('.start', course_id=course.id, user=user, activity=frame, target='iframe') }}"></iframe>
<script>
  addEventListener("message", (event) => {
    if (event.origin === location.origin && event.data === "activities added") {
      location.replace({{ url_for('.course_page', course_id=course.id, user=user) | tojson }});
    }
  });
</script>
{% endif %}"""

POSTED_FORM = """<form method="post" action="{{ action }}">
{% for name, value in fields.items() %}<input type="hidden" name="{{ name }}" value="{{ value }}">{% endfor %}
<noscript><button>Continue</button></noscript>
</form>
<script>document.forms[0].submit()</script>"""

ACTIVITIES_ADDED = """<p>Activities added: {{ count }}.</p>
<script>parent.postMessage("activities added", location.origin)</script>"""


def render(template, **values):
    return render_template_string(HEAD + template, **values)


def pages(platform):
    routes = Blueprint("pages", __name__)

    @routes.errorhandler(Refused)
    def refused(refusal):
        return render("<h1>The platform refuses</h1><p>{{ refusal }}</p>", refusal=refusal), refusal.status

    @routes.route("/admin", methods=["GET", "POST"])
    def administration():
        frame_url = platform.registration_url(request.form["url"]) if request.method == "POST" else None
        return render(ADMINISTRATION, frame_url=frame_url, has_tool=platform.tool is not None)

    @routes.get("/courses/<course_id>")
    def course_page(course_id):
        course = platform.course(course_id)
        return render(COURSE, course=course, user=request.args["user"], frame=request.args.get("frame"))

    @routes.get("/courses/<course_id>/start")
    def start(course_id):
        course = platform.course(course_id)
        activities = {"choose": None} | {activity.id: activity for activity in course.activities}
        require(request.args["activity"] in activities, "The course has no such activity.", 404)
        activity = activities[request.args["activity"]]
        fields = platform.login_parameters(course, request.args["user"], activity, request.args["target"])
        return render(POSTED_FORM, action=platform.tool.login_url, fields=fields)

    @routes.route("/auth", methods=["GET", "POST"])
    def authenticate():
        fields = platform.launch_form(request.values.to_dict())
        return render(POSTED_FORM, action=request.values["redirect_uri"], fields=fields)

    @routes.post("/courses/<course_id>/deep-linking")
    def deep_linking(course_id):
        activities = platform.accept_deep_linking(platform.course(course_id), request.form["JWT"])
        return render(ACTIVITIES_ADDED, count=len(activities))

    return routes
