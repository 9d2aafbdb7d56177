{% extends "base.tpl" %}
{% from "sidebar.tpl" import sidebar as links %}
{% block title %}Manual Grading{% endblock %}
{% block sidebar %}{{ links(base_url, "gradebook") }}{% endblock %}
{% block script %}
<script>
// With no last name, nbgrader would show ", Name". It shows `student` when the last name is null.
if (window.SubmittedNotebook) {
  SubmittedNotebook.prototype.parse = row => row.last_name ? row : {...row, last_name: null, student: row.first_name || row.student};
}
</script>
{% endblock %}
