# The audit record.
intro: The fingerprint is a hash of the data, the config and the results, and stands on every page. The command “regreport verify” repeats the analysis and checks the PDF against it.
exclusions: Rows excluded by name
exclusions_by_reason: The {total} exclusions are gathered by reason, the commonest first.

entries:
  fingerprint: Fingerprint
  run_time: Run time (UTC)
  data: Data
  data_hash: Data SHA-256
  reading: Read as
  config_hash: Config SHA-256
  config_file_hash: Config file SHA-256
  predicted: Predicted file
  predicted_hash: Its SHA-256
  software: Software

config:
  title: The config
  intro: The settings in effect, with flags and without defaults, are attached to the PDF as config.yaml.
  cut: Long lists stop after {shown} entries here. They are whole in results.json and in config.yaml, which are attached to the PDF.

r_code:
  title: The same fit in R
  intro: A script for an independent check is attached to the PDF as {name}.

sign_off:
  name: Name
  signature: Signature
  date: Date
