"""Lets the `allennlp` command find our components from any folder.

AllenNLP has no entry points for plugins: it reads a file in the working folder, a file in the home
folder that all environments share, and its own `DEFAULT_PLUGINS`. `arabic_coref_plugin.pth` imports
this module when Python starts, and it adds us to that list if AllenNLP is ever imported.
"""

import sys


class _PluginAnnouncer:
    """An import hook that finds no module. It only waits for AllenNLP's list to exist."""

    def find_spec(self, *_: object) -> None:
        plugins = sys.modules.get("allennlp.common.plugins")
        names = getattr(plugins, "DEFAULT_PLUGINS", None)
        if names is not None and "arabic_coref.plugin" not in names:
            vars(plugins)["DEFAULT_PLUGINS"] = (*names, "arabic_coref.plugin")


sys.meta_path.insert(0, _PluginAnnouncer())  # type: ignore[arg-type]
