# docs/development.md explains these targets. Each installs what it needs.

PYTHON ?= python3

# Packages are installed uncompiled, to save time, so Python has to keep what it compiles.
unexport PYTHONDONTWRITEBYTECODE

# Ansible cannot run an interpreter whose path has a space, so such a checkout keeps its environments elsewhere.
HOME_OF_VENVS := $(if $(word 2,$(CURDIR)),$(HOME)/.cache/managed-k8s/$(firstword $(shell pwd | cksum)),.)
VENV := $(HOME_OF_VENVS)/.venv
DEMO_VENV := $(HOME_OF_VENVS)/.build/demo-venv
DOCS_VENV := $(HOME_OF_VENVS)/.build/docs-venv
KUBERNETES_CORE := .build/collections/ansible_collections/kubernetes/core/MANIFEST.json
RUN := $(VENV)/bin/python -m
CHECKS := functional integration style types sanity units lint

.PHONY: help demo test $(CHECKS) setup kubernetes generate bench docs compatibility clean

help:
	@echo 'make demo           run the demo playbook against the simulator'
	@echo 'make test           run every check: $(CHECKS)'
	@echo 'make kubernetes     install kube-apiserver and etcd with micromamba, for the tests that need them'
	@echo 'make generate       rewrite the files that follow from the declarations'
	@echo 'make bench          measure what a task costs'
	@echo 'make docs           build the reference site in .build/docs'
	@echo 'make compatibility  try other versions of ansible-core and the SDKs, and galaxy-importer'

demo: $(DEMO_VENV)/.ready
	@$(DEMO_VENV)/bin/python -m tools.demo

# Three at a time, so that the cores stay busy while some checks wait.
test: setup
	@$(MAKE) --no-print-directory --keep-going --jobs=3 $(if $(filter output-sync,$(.FEATURES)),--output-sync) $(CHECKS)
	@echo 'All checks passed.'

functional: setup
	$(RUN) pytest --numprocesses=2 --dist=worksteal --quiet

integration: setup
	nice $(RUN) tools.integration

style: setup
	$(RUN) ruff check
	$(RUN) ruff format --check

types: setup
	nice $(RUN) mypy

sanity units lint: setup
	nice $(RUN) tools.checks $@

generate: setup
	$(RUN) tools.generate

bench: setup
	$(RUN) tools.bench $(ARGS)

docs: $(DOCS_VENV)/.ready
	$(DOCS_VENV)/bin/python -m tools.docsite

compatibility: setup
	$(RUN) tools.compatibility $(ARGS)

setup: $(VENV)/.ready $(KUBERNETES_CORE)

kubernetes: .build/kubernetes/bin/kube-apiserver

clean:
	rm -rf $(VENV) $(DEMO_VENV) $(DOCS_VENV) .build

define install
@$(PYTHON) -c 'import sys; (3, 11) <= sys.version_info < (3, 14) or sys.exit("This needs Python 3.11, 3.12 or 3.13. Name one: make PYTHON=python3.13 ...")'
$(PYTHON) -m venv --clear $(@D)
$(@D)/bin/python -m pip install --quiet --no-compile $(1)
@touch $@
endef

$(VENV)/.ready: requirements-dev.txt
	$(call install,--requirement $<)

$(DEMO_VENV)/.ready: requirements.txt
	$(call install,--requirement $< 'ansible-core==2.19.*' --editable ./simulator)

$(DOCS_VENV)/.ready: requirements-docs.txt
	$(call install,--requirement $<)

# The ansible package carries kubernetes.core, so that PyPI is the only source needed.
$(KUBERNETES_CORE): | $(VENV)/.ready
	$(RUN) pip download --quiet --no-deps --dest .build/downloads ansible==12.3.0
	$(VENV)/bin/python -c 'import sys, zipfile; wheel = zipfile.ZipFile(sys.argv[1]); wheel.extractall(".build/collections", [name for name in wheel.namelist() if name.startswith("ansible_collections/kubernetes/core/")])' .build/downloads/ansible-12.3.0-py3-none-any.whl

.build/kubernetes/bin/kube-apiserver:
	micromamba create --yes --quiet --prefix "$(CURDIR)/.build/kubernetes" --channel conda-forge kubernetes-server=1.34.3 etcd=3.4.16
