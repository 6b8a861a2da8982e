cases:
  hands the file to the publisher whole:
    send:
      Read: {file: in/visits.log}
    expect:
      Publish: {attributes: {filename: visits.log}}

  sets aside a file that cannot be published:
    replace: {Publish: failure}
    send:
      Read: {text: a line that is too long}
    advance: 1 min
    expect:
      Publish: 1
      Set aside: {text: a line that is too long}
