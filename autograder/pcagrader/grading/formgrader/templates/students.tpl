{% extends "manage_students_base.tpl" %}
{% block table_header %}<tr><th>Name</th><th>Student ID</th></tr>{% endblock %}
{% block table_body %}
{% for id, name in students %}
<tr><td><a href="{{ base_url }}/formgrader/manage_students/{{ id | urlencode }}">{{ name | e }}</a></td><td>{{ id | e }}</td></tr>
{% endfor %}
{% endblock %}
{% block script %}<script>$("table").DataTable({info: false, paging: false, order: []});</script>{% endblock %}
