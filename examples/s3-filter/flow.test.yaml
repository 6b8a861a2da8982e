parameters: {s3.key: unused, s3.secret: unused}
replace: {Fetch: success, Write: success}

cases:
  writes the error lines under the same name:
    send:
      List: {file: app.log.gz, attributes: {filename: incoming/2026/app.log.gz}}
    expect:
      Fetch: 1
      Write:
        attributes: {target: errors/2026/app.log}
        text: |
          09:00:02 ERROR Payment timed out
          09:00:04 ERROR Disk is full

  reports an object that is not gzipped:
    send:
      Decompress: {text: plain text}
    expect:
      Decompress/failure: 1
      Write: 0
