import asyncio

from engine.errors import NotSaved
from engine.services.batching import Batcher


async def submit(jobs, failure=None):
    """Doubles each job, unless the batch holds a 0. Gives the answers, and the batches run."""
    batches = []

    async def run(batch):
        batches.append(list(batch))
        if 0 in batch:
            raise failure
        return [2 * job for job in batch]

    answers = await asyncio.gather(*map(Batcher(run).submit, jobs), return_exceptions=True)
    return answers, batches


async def test_jobs_that_arrive_together_share_a_batch():
    assert await submit([1, 2, 3]) == ([2, 4, 6], [[1, 2, 3]])


async def test_a_job_that_spoils_its_batch_fails_alone():
    failure = ValueError()
    answers, _ = await submit([1, 0, 3], failure)
    assert answers == [2, failure, 6]


async def test_a_database_that_is_out_of_reach_is_not_waited_for_once_for_each_job():
    failure = NotSaved()
    assert await submit([1, 0, 3], failure) == ([failure] * 3, [[1, 0, 3]])
