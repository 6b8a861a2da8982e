clock: 2026-03-01T09:00:00Z

cases:
  writes the errors once the bin is five minutes old:
    send:
      Read: {file: in/app.log}
    advance: 4 min
    expect:
      Keep errors/unmatched: 2
      Write: 0
    then:
      - advance: 2 min
        expect:
          Write:
            attributes: {filename: errors-20260301-090500-0.log}
            text: |
              {"level":"ERROR","message":"Payment timed out"}
              {"level":"ERROR","message":"Disk is full"}

  sets aside a line that is not JSON:
    send:
      Find level: {text: Segmentation fault}
    expect:
      Find level/failure: 1
      Set aside: {text: Segmentation fault}
