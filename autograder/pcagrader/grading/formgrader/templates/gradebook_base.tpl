{% extends "base.tpl" %}
{% from "sidebar.tpl" import sidebar as links %}
{% block title %}Manual Grading{% endblock %}
{% block sidebar %}{{ links(base_url, "gradebook") }}{% endblock %}
{% block script %}
<script>
// nbgrader would turn "Team Red" into "Red, Team". It shows `student` as it stands when the last name is null.
if (window.SubmittedNotebook) {
  const name = row => [row.first_name, row.last_name].join(" ").trim() || row.student;
  SubmittedNotebook.prototype.parse = row => ({...row, last_name: null, student: name(row)});
}
</script>
{% endblock %}
