extension Set {
  /// These elements, and all that can be reached from them.
  package func closure(under neighbours: (Element) -> Set<Element>) -> Set<Element> {
    var all = self
    var pending = Array(self)
    while let element = pending.popLast() { pending += neighbours(element).filter { all.insert($0).inserted } }
    return all
  }
}
