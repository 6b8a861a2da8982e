real: [Cache, Note it, Is it new]

cases:
  starts once for each value:
    send: {Tick: {text: ""}}
    expect: {Look/not-found: 1}
    then:
      - send: {Day is loaded: {text: "2027-03-01"}}
      - send: {Tick: ["", ""]}
        expect:
          Start job/success: {attributes: {day: "2027-03-01"}}
          Is it new/duplicate: 1
