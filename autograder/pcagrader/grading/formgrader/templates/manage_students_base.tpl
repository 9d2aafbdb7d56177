{% extends "base.tpl" %}
{% from "sidebar.tpl" import sidebar as links %}
{% block title %}Students{% endblock %}
{% block sidebar %}{{ links(base_url, "manage_students") }}{% endblock %}
