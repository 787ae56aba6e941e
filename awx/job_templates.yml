---
# Import with: awx import --conf.format yaml < job_templates.yml
# It needs the organization Default and, in it, a project named Managed Kubernetes that holds the files of project/.
inventory:
  - name: Managed Kubernetes
    organization: &organization {type: organization, name: Default}
    natural_key: &inventory {type: inventory, name: Managed Kubernetes, organization: *organization}

job_templates:
  - name: Report Kubernetes drift
    description: Compares declared resources with the clouds. Read-only keys are enough.
    natural_key: {type: job_template, name: Report Kubernetes drift, organization: *organization}
    project: &project {type: project, name: Managed Kubernetes, organization: *organization}
    inventory: *inventory
    playbook: drift_report.yml
    job_type: run
    ask_credential_on_launch: true
    survey_enabled: true
    related:
      survey_spec:
        name: Drift report
        description: ""
        spec:
          - variable: drift_resources
            question_name: Resources
            question_description: A YAML list of tasks, each with one module. Put no secret here.
            type: textarea
            required: true
            max: 65536
          - variable: drift_fail
            question_name: Fail the job if there is drift?
            type: multiplechoice
            choices: ["no", "yes"]
            default: "no"
            required: true

  - name: Rotate Kubernetes nodes
    description: Replaces nodes one at a time. The new machines are reinstalled.
    natural_key: {type: job_template, name: Rotate Kubernetes nodes, organization: *organization}
    project: *project
    inventory: *inventory
    playbook: rotate_nodes.yml
    job_type: check
    ask_job_type_on_launch: true
    ask_credential_on_launch: true
    diff_mode: true
    survey_enabled: true
    related:
      survey_spec:
        name: Node rotation
        description: ""
        spec:
          - variable: rotate_cloud
            question_name: Cloud
            type: multiplechoice
            choices: [tke, vke, ack]
            required: true
          - variable: rotate_cluster_name
            question_name: Cluster
            type: text
            required: true
          - variable: rotate_old_instance_ids
            question_name: Machines to remove
            question_description: Their ids, one on each line.
            type: textarea
            required: true
          - variable: rotate_new_instance_ids
            question_name: Machines to reinstall and add
            question_description: Their ids, in the same order.
            type: textarea
            required: true
          - variable: rotate_password
            question_name: Password of the new machines
            type: password
            required: false
          - variable: rotate_node_options
            question_name: Other options of the new machines
            question_description: YAML for the cloud's node module, such as its SSH keys. Put no secret here.
            type: textarea
            required: false
          - variable: rotate_endpoint_type
            question_name: Endpoint through which to drain
            type: multiplechoice
            choices: [private, public]
            default: private
            required: true
