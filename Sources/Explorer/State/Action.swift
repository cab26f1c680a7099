enum Action: Equatable {
  case down, up, left, right, nextSibling, previousSibling, parent, top, bottom, pageDown, pageUp, halfDown, halfUp,
    goTo
  case toggleFold, unfoldAll, foldAll, foldToDepth, wrap, scrollRight, scrollLeft, focus, back, openString,
    filterThroughJQ
  case search, nextMatch, previousMatch, onlyMatches
  case nextFinding, previousFinding, listFindings, onlyFindings, inspect, openDeclaration, trace
  case pickModel, pickStrategies, nextDates, nextKeys, dateLab, applyBest, undo
  case copy(Copyable)
  case files, nextFile, previousFile, reload, lesson, hint, solution, startOver, mouse, help, suspend, quit
}

enum Copyable: Equatable {
  case pretty, compact, unquoted, key, codingPath, jqPath, pointer, decoder, fix
}

/// What only the loop, which has the terminal, can do.
enum Effect: Equatable {
  case quit, suspend, toggleMouse
  case copy(String, what: String)
  case edit(file: String, line: Int)
}
