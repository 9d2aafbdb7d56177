# Installed by pcalab in the environment's etc/ipython/. The extension is idle in all but the course's notebooks.
c.InteractiveShellApp.extra_extensions = ["pcagrader.learner.extension"]  # type: ignore[name-defined]
