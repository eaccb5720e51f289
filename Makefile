MVN ?= mvn --batch-mode --quiet
PACKAGE = $(MVN) -Dquick -DskipTests package --also-make
CLASSPATHS = dependency:build-classpath -Dmdep.outputFile=target/classpath -DincludeScope=runtime
SAMPLE_DATA = cli/target/sample

export BASE_IMAGE REGISTRY TAG JDK25_HOME OPERATOR_IMAGE RUNTIME_IMAGE FULL_RUNTIME_IMAGE PULL_POLICY LONG

.PHONY: help run build dist test format generate images manifest deploy undeploy demo demo-down e2e bench bench-costs bench-flink bench-libraries bench-cluster servers clean can-run-cluster
.NOTPARALLEL:

help: ## List these commands
	@awk -F ':.*## ' 'NF == 2 { printf "make %-16s %s\n", $$1, $$2 }' Makefile

run: ## Build, and run a sample with no cluster
	$(PACKAGE) --projects cli
	@rm -rf $(SAMPLE_DATA) && cp -R samples/orders $(SAMPLE_DATA) && rm -rf $(SAMPLE_DATA)/out
	bin/pumphouse run -f samples/orders --data $(SAMPLE_DATA) --once
	@cat $(SAMPLE_DATA)/out/*

build: ## Build bin/pumphouse
	$(PACKAGE) --projects cli
	@PUMPHOUSE_TRAIN=1 bin/pumphouse >cli/target/training.log 2>&1 || { cat cli/target/training.log; exit 1; }

dist: build ## Pack the command as target/pumphouse-VERSION.tar.gz, to unpack anywhere
	cli/dist

test: ## Check the format, lint, and run the quick tests
	$(MVN) --threads 1C spotless:check package

format: ## Format the Java sources
	$(MVN) spotless:apply

generate: ## Write what config/ generates from the Helm chart and the Lua scripts; needs helm
	config/generate

images: ## Build the images; takes BASE_IMAGE, REGISTRY and TAG
	$(PACKAGE) $(CLASSPATHS) --projects operator,runtime-image/app,runtime-image/full,images
	images/build

deploy: ## Install the images last built in kubectl's current context
	config/deploy

undeploy: ## Remove the operator; resources and their state stay
	kubectl delete --namespace pumphouse-system --selector app.kubernetes.io/name=pumphouse-operator --cascade=foreground \
	  validatingwebhookconfigurations,deployments,services,configmaps
	kubectl delete --namespace pumphouse-system --selector app.kubernetes.io/name=pumphouse-operator \
	  serviceaccounts,roles,rolebindings,clusterroles,clusterrolebindings

manifest: ## Print one manifest that installs the images last built
	@config/deploy --print

demo: can-run-cluster images ## Run a sample in real pods on a throwaway cluster
	@e2e/demo

demo-down: ## Remove the throwaway cluster
	e2e/local-cluster down

e2e: can-run-cluster servers dist images ## Test on a fresh throwaway cluster and on real servers; LONG=1 for the full size
	e2e/local-cluster up
	trap 'e2e/local-cluster down' EXIT; e2e/pumphouse-cluster && $(MVN) --threads 2 -Dquick -Pe2e verify

bench: ## Measure every speed target afresh, and print the table
	rm -rf target/bench
	$(MAKE) bench-cluster bench-flink

bench-costs: ## List every SQL function, aggregate and step by its cost
	$(MVN) -Dquick -Pe2e,beside verify --also-make --projects conformance -Dit.test=CostsBench -Dfailsafe.failIfNoSpecifiedTests=false

bench-libraries: servers ## Measure each format and connector beside its library used by hand
	$(MVN) -Dquick -Pe2e,beside verify --projects '!e2e'

bench-cluster: can-run-cluster images ## Measure the operator and its pods on a fresh throwaway cluster
	e2e/local-cluster up
	trap 'e2e/local-cluster down' EXIT; e2e/pumphouse-cluster && $(MVN) -Dquick -Pe2e,beside verify --also-make --projects e2e

bench-flink: build ## Measure Pumphouse beside Flink SQL; takes ARGS
	$(PACKAGE) -Pbench --projects e2e/bench
	e2e/bench/run $(ARGS)

clean: ## Delete what was built
	$(MVN) clean

servers:
	e2e/servers/install

can-run-cluster:
	@e2e/local-cluster check
