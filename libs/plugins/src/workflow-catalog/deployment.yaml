tools:
  docker:
    description: Builds container images and runs containers.
    usage: docker <command> [options]
    doc_url: https://docs.docker.com/reference/cli/docker/
    keywords: [container, image, dockerfile, layer, dockerise, dockerize, entrypoint, podman, ECR]
    examples: ['docker build --tag acme/api:1.4 .', docker logs --follow api]
    commands:
      build: { run: 'docker build --tag {image} .', when: Build an image from the Dockerfile, keywords: containerise }
      run:
        {
          run: 'docker run --rm [--publish {port}:{port}] {image}',
          when: Run an image in a new container,
          keywords: start,
        }
      push: { run: 'docker push {image}', when: Push an image to its registry, keywords: [upload, publish] }
      list: { run: docker ps, when: List the running containers }
      logs: { run: 'docker logs --follow {container}', when: Follow the logs of a container, keywords: output }
      shell: { run: 'docker exec -it {container} sh', when: Open a shell inside a container }
      stop: { run: 'docker stop {container}', when: Stop a container }
      prune:
        {
          run: docker system prune,
          only_if: [delete, prune, clean, disk, space],
          when: Free disk space by deleting stopped containers and dangling images,
          keywords: [clean, old, unused],
        }
  kubectl:
    description: Inspects and changes the workloads of a Kubernetes cluster.
    usage: kubectl <verb> <resource> [--namespace name]
    doc_url: https://kubernetes.io/docs/reference/kubectl/
    keywords:
      [
        kubernetes,
        pod,
        namespace,
        cluster,
        replica,
        ingress,
        configmap,
        statefulset,
        daemonset,
        kubeconfig,
        liveness,
        readiness,
        EKS,
        GKE,
        AKS,
      ]
    examples: [kubectl get pods --namespace shop, kubectl rollout undo deployment/api]
    commands:
      list:
        { run: 'kubectl get pods [--namespace {namespace}]', when: List the pods and their status, keywords: running }
      apply: { run: 'kubectl apply --filename {path} [--namespace {namespace}]', when: Deploy manifests }
      logs: { run: 'kubectl logs {pod} [--namespace {namespace}]', when: Show the logs of a pod }
      previous:
        {
          run: 'kubectl logs {pod} --previous [--namespace {namespace}]',
          when: Show the logs from before a pod crashed,
          keywords: CrashLoopBackOff,
        }
      describe:
        {
          run: 'kubectl describe pod {pod} [--namespace {namespace}]',
          when: Explain why a pod is pending or stuck,
          keywords: [events, ImagePullBackOff, OOMKilled],
        }
      shell: { run: 'kubectl exec -it {pod} [--namespace {namespace}] -- sh', when: Open a shell inside a pod }
      scale:
        {
          run: 'kubectl scale deployment/{deployment} --replicas={replicas} [--namespace {namespace}]',
          when: Set the number of replicas of a deployment,
        }
      restart:
        { run: 'kubectl rollout restart deployment/{deployment} [--namespace {namespace}]', when: Restart a deployment }
      undo:
        {
          run: 'kubectl rollout undo deployment/{deployment} [--namespace {namespace}]',
          when: Roll back a deployment,
          keywords: [rollback, rollout],
        }
      forward:
        {
          run: 'kubectl port-forward service/{service} {port} [--namespace {namespace}]',
          when: Forward a port of a service to your laptop,
        }
      top: { run: 'kubectl top pods [--namespace {namespace}]', when: Show the CPU and memory of pods }
      context: { run: 'kubectl config use-context {context}', when: Switch to another cluster }
  helm:
    description: Installs charts on Kubernetes as releases.
    usage: helm <command> <release> [chart]
    doc_url: https://helm.sh/docs/helm/
    keywords: [chart, values.yaml, subchart, helmfile]
    examples: [helm upgrade --install shop ./charts/shop]
    commands:
      install:
        {
          run: 'helm upgrade --install {release} {chart} [--namespace {namespace}]',
          when: Install or upgrade a release,
          keywords: deploy,
        }
      rollback:
        {
          run: 'helm rollback {release} [{revision}] [--namespace {namespace}]',
          when: Roll a release back to a previous revision,
        }
      list: { run: 'helm list [--namespace {namespace}]', when: List the releases }
      template: { run: 'helm template {chart}', when: Render the manifests without installing them }
      uninstall:
        { run: 'helm uninstall {release} [--namespace {namespace}]', only_if: uninstall, when: Uninstall a release }
  terraform:
    description: Provisions cloud resources from code.
    usage: terraform <init|plan|apply|destroy>
    doc_url: https://developer.hashicorp.com/terraform/cli
    keywords:
      [infrastructure, infra, cloud, aws, azure, gcp, .tf, opentofu, tfstate, tfvars, VPC, IAM, EC2, bucket, provision]
    examples: [terraform plan -out=tfplan]
    commands:
      plan: { run: terraform plan, when: Preview what would change, keywords: [drift, dry] }
      apply: { run: terraform apply, when: Provision or update the resources, keywords: create }
      init: { run: terraform init, when: Download the providers and set up the state, keywords: initialise }
      destroy:
        {
          run: terraform destroy,
          only_if: [delete, destroy, tear],
          when: Delete every managed resource,
          keywords: [tear, down],
        }
