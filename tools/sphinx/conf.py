"""Sphinx's settings for the reference site. It builds offline, so it does not link into Ansible's own manual."""

project = "managed_k8s.cloud"
html_title = "managed_k8s.cloud reference"
extensions = ["sphinx_antsibull_ext"]
pygments_style = "ansible"
highlight_language = "YAML+Jinja"
html_theme = "sphinx_ansible_theme"
html_show_copyright = False
html_show_sphinx = False
html_copy_source = False
