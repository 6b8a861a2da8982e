name: File by field
comments: Writes JSON records to a folder for each value of a field. It uses the services of the flow that includes it.

parameters:
  field:
  folder:

inputs:
  records: {to: Partition}
outputs: [failed]

steps:
  Partition:
    PartitionRecord: {Record Reader: JSON in, Record Writer: JSON out, value: "#{field}"}
    routes: {success: Write, failure: failed}
    terminate: [original]

  Write:
    PutFile:
      Directory: "#{folder}/${value:replaceAll('[^A-Za-z0-9 -]', '_')}"
      Conflict Resolution Strategy: replace
    routes: {failure: failed}
    terminate: [success]
