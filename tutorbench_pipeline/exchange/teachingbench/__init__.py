"""teachingbench's task folders, turned into an ordinary suite."""

from tutorbench_pipeline.exchange.teachingbench.suite import Imported, import_tasks
from tutorbench_pipeline.exchange.teachingbench.task import task_files

__all__ = ["Imported", "import_tasks", "task_files"]
