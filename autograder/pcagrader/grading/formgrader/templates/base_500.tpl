{% extends "gradebook_base.tpl" %}
{% block body %}
<p>This page could not be read from the course folder. Stop formgrader and run <code>pcalab export</code>, which writes
the folder's files again or says what is wrong.</p>
{% endblock %}
