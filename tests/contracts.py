"""A rule for import-linter, which has none of its own for "the standard library alone"."""

import sys

from importlinter import Contract, ContractCheck, fields, output


class StandardLibraryOnly(Contract):
    package = fields.StringField()

    def check(self, graph, verbose):
        inside = {self.package, *graph.find_descendants(self.package)}
        faults = []
        for module in sorted(inside):
            for imported in graph.find_modules_directly_imported_by(module) - inside:
                if imported.split(".")[0] not in sys.stdlib_module_names:
                    faults.append(f"{module} imports {imported}")
        return ContractCheck(kept=not faults, metadata={"faults": faults})

    def render_broken_contract(self, check):
        for fault in check.metadata["faults"]:
            output.print_error(fault)
