"""The one import-linter contract that its own kinds cannot express."""

from importlinter import Contract, ContractCheck, output


class PrivateModules(Contract):
    """Only its own package may import a module whose name starts with an underscore."""

    def check(self, graph, verbose):
        broken = [
            f"{importer} -> {module}"
            for module in sorted(graph.modules)
            if "._" in module
            for importer in sorted(graph.find_modules_that_directly_import(module))
            if not f"{importer}.".startswith(module.partition("._")[0] + ".")
        ]
        return ContractCheck(kept=not broken, metadata={"broken": broken})

    def render_broken_contract(self, check):
        for each in check.metadata["broken"]:
            output.print_error(each)
