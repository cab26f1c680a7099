import CodascopeBasics

extension Archive {
  mutating func pass(_ outline: inout Outline) {
    pass(&outline.imports.modules)
    pass(&outline.imports.exportedModules)
    pass(&outline.imports.hasUserInterface)
    pass(&outline.items, blank: Item(kind: .statement, name: "", range: 0..<0, line: 0)) { $0.pass(&$1) }
    pass(&outline.inactiveRanges, blank: 0..<0) { $0.pass(&$1) }
    pass(&outline.conditionals, blank: .init(range: 0..<0, line: 0, condition: "", hidesDecodingCode: false)) {
      $0.pass(&$1.range)
      $0.pass(&$1.line)
      $0.pass(&$1.condition)
      $0.pass(&$1.hidesDecodingCode)
    }
    var errors = outline.syntaxError.map { [$0] } ?? []
    pass(&errors, blank: .init(line: 0, column: 0, message: "")) {
      $0.pass(&$1.line)
      $0.pass(&$1.column)
      $0.pass(&$1.message)
    }
    outline.syntaxError = errors.first
  }

  private mutating func pass(_ item: inout Item) {
    item.kind = Item.Kind(rawValue: passing(item.kind.rawValue)) ?? item.kind
    item.traits = Item.Traits(rawValue: passing(item.traits.rawValue))
    let parent = passing((item.parent ?? -1) + 1) - 1
    item.parent = parent < 0 ? nil : parent
    pass(&item.name)
    pass(&item.range)
    pass(&item.line)
    pass(&item.keywordOffset)
    pass(&item.exportModifier)
    pass(&item.body)
    pass(&item.deferrableCode)
    pass(&item.logStatements)
    pass(&item.labels)
    pass(&item.genericParameters)
    pass(&item.inherited)
    pass(&item.attributes)
    pass(&item.value)
    var bodies = item.decodingBody.map { [$0] } ?? []
    pass(&bodies, blank: DecodingBody()) { $0.pass(&$1) }
    item.decodingBody = bodies.first
    pass(&item.headerReferences.text)
    pass(&item.bodyReferences.text)
    pass(&item.mutations.text)
  }

  private mutating func pass(_ body: inout DecodingBody) {
    var rows = Array(body.summary.deciders)
    pass(&rows, blank: (.unnamedRead, [])) {
      $0.pass(&$1.key)
      $0.pass(&$1.value)
    }
    body.summary.deciders = Dictionary(uniqueKeysWithValues: rows)
    pass(&body.summary.checked)
    pass(&body.summary.checkedTogether)
    body.summary.traits = InitializerSummary.Traits(rawValue: passing(body.summary.traits.rawValue))
    pass(&body.summary.literals)
    pass(&body.calls, blank: DecodingBody.Call(callee: .unknown, name: "", read: .unnamedRead, isKeyed: false)) {
      $1.callee = DecodingBody.Call.Callee(rawValue: $0.passing($1.callee.rawValue)) ?? .unknown
      $0.pass(&$1.name)
      $0.pass(&$1.read)
      $0.pass(&$1.isKeyed)
    }
  }

  private mutating func pass(_ inputs: inout Set<InitializerSummary.Input>) {
    var list = Array(inputs)
    pass(&list, blank: .unnamedRead) { $0.pass(&$1) }
    inputs = Set(list)
  }

  private mutating func pass(_ input: inout InitializerSummary.Input) {
    var keys: [String] = if case .key(let key) = input { [key] } else { [] }
    var callees: [String] = if case .call(let callee) = input { [callee] } else { [] }
    var isState = input == .sharedState
    pass(&keys)
    pass(&callees)
    pass(&isState)
    input =
      keys.first.map { .key($0) } ?? callees.first.map { .call($0) } ?? (isState ? .sharedState : .unnamedRead)
  }

  private mutating func pass(_ marks: inout [Item.Mark]) {
    pass(&marks, blank: Item.Mark(names: [], range: 0..<0)) {
      $0.pass(&$1.names)
      $0.pass(&$1.range)
      $0.pass(&$1.references.text)
    }
  }
}
