# Tests of the deployment. Each installs the programs that it needs: Debian's with apt, and those of
# Kubernetes from conda-forge into .tools, with micromamba.
AS_ROOT := $(if $(filter 0,$(shell id -u)),,sudo)
KUBERNETES := .tools/kubernetes
DEPLOY_TEST = PATH="$$PATH:/usr/sbin" $(RUN) pytest -q -m tools

# $(call from_debian,packages)
from_debian = test "$$(dpkg-query -W -f '$${db:Status-Status}\n' $(1) 2>/dev/null | grep -cx installed)" = $(words $(1)) \
	|| { $(AS_ROOT) apt-get update -qq \
	&& $(AS_ROOT) env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $(1); }

.PHONY: test-deploy test-install test-restart test-monitoring test-chart test-image version

test-deploy: $(UV) $(KUBERNETES)/bin/helm  ## All five below, two at a time
	@$(call from_debian,git haproxy prometheus openssl buildah mmdebstrap ca-certificates)
	$(DEPLOY_TEST) -n 2 --dist loadfile tests/deploy

test-install: $(UV)  ## Installed from a wheel and from a git URL, it serves
	@$(call from_debian,git)
	$(DEPLOY_TEST) tests/deploy/test_install.py

test-restart: $(UV)  ## Three replicas behind haproxy are restarted under load
	@$(call from_debian,haproxy)
	$(DEPLOY_TEST) tests/deploy/test_restart.py

test-monitoring: $(UV)  ## The metrics, alerts and dashboard, against Prometheus
	@$(call from_debian,prometheus)
	$(DEPLOY_TEST) tests/deploy/test_monitoring.py

test-chart: $(UV) $(KUBERNETES)/bin/helm  ## The chart and the compose file, against Kubernetes and Compose
	@$(call from_debian,openssl prometheus)
	$(DEPLOY_TEST) tests/deploy/test_chart.py tests/deploy/test_compose.py

test-image: $(UV)  ## The image is built and answers; run it as root
	@$(call from_debian,buildah mmdebstrap ca-certificates)
	$(DEPLOY_TEST) tests/deploy/test_image.py

$(KUBERNETES)/bin/helm:
	$(call from_conda_forge,$(KUBERNETES),kubernetes-helm=4 kubernetes-server=1.34 kubernetes-client=1.34 etcd docker-compose)

version: $(UV)  ## Set the version of the code and the chart: make version TO=1.1.0
	$(if $(TO),,$(error Say which: make version TO=1.1.0))
	$(UV) version $(TO)
	sed -E -i.old 's/^(version|appVersion): .*/\1: $(TO)/' helm/Chart.yaml && rm helm/Chart.yaml.old
	$(MAKE) generate
