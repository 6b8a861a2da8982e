# The steps that reach Google are replaced, so "Fetch" passes on the content that a case sends.
allow: [Fetch]

cases:
  writes the warnings and errors under the same name:
    send:
      List:
        attributes: {filename: 2026/03/web.json}
        records: [{level: INFO, message: Started}, {level: ERROR, message: Disk is full}]
    expect:
      Write:
        attributes: {filename: 2026/03/web.json}
        records: {level: ERROR, message: Disk is full}

  writes nothing for a quiet log:
    send:
      List: {records: {level: INFO, message: Started}}
    expect: {Write: 0}

  reports a log that cannot be unpacked:
    send:
      List: {text: not gzip, attributes: {filename: web.json.gz}}
    expect: {Unpack/failure: 1, Report/success: 1, Write: 0}
